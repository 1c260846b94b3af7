using System;
using Wend;
using static Expect;
using static Yard;

static class Garbage {
    public static void NoneInPlay(Yard yard) {
        var volume = new VolumeDef { Position = new Vec3(4, 2, 12), Radius = 1 };
        var band = new EngagementDef { Target = Goal, MinRange = 2, MaxRange = 4 };
        var danger = new InfluenceDef { MaxHeight = 1 };
        var mud = new RegionDef { MaxHeight = 1, Cost = 2, Area = 1 };
        var walkerDef = new WalkerDef { Flags = WalkerFlags.HasGoal, Goal = Goal };
        Vec3[] mates = { Start };
        Hazard[] hazards = { new Hazard { Position = Goal, Radius = 1 } };
        var overlay = yard.Overlay;
        ulong seed = 1;
        yard.Ground.Options.Radius = 0.25f;
        Action frame = () => {
            Handle ball = overlay.AddVolume(volume), door = overlay.AddObstacle(Door, DoorCorners);
            var region = overlay.AddInfluence(danger, DoorCorners);
            var link = overlay.AddLink(new LinkDef { Id = 1, From = Start, To = Goal });
            var swamp = overlay.AddRegion(mud, DoorCorners);
            overlay.MoveRegion(swamp, mud, DoorCorners);
            overlay.MoveVolume(ball, volume);
            overlay.MoveObstacle(door, Door, DoorCorners);
            overlay.MoveInfluence(region, danger, DoorCorners);
            overlay.SetOpen(door, true);

            FlyHit hit;
            Vec3 point;
            int blocked;
            yard.Flight.Options.WorkSlice = overlay.Revision % 2 + 1;
            yard.Flight.FindPath(Start, Goal, yard.Path);
            yard.Flight.Resume(yard.Path);
            yard.Flight.CheckPath(yard.Path, 0, out blocked);
            yard.Flight.SmoothPath(yard.Path, yard.Smooth);
            yard.Flight.Reachable(Start, Goal);
            yard.Flight.Raycast(Start, Goal, out hit);
            yard.Flight.NearestFree(Start, 1, out point);
            yard.Flight.RandomPoint(Start, 5, ref seed, out point);
            yard.Flight.FindEngagement(Start, band, ref seed, out point, mates);

            WalkHit wall;
            FloorPoint floor;
            yard.Ground.FindPath(Start, Goal, yard.Path);
            yard.Ground.CheckPath(yard.Path, 0, out blocked);
            yard.Ground.SmoothPath(yard.Path, walkerDef, 0.1f, yard.Smooth);
            yard.Ground.Reachable(Start, Goal);
            yard.Ground.Raycast(Start, Goal, out wall);
            yard.Ground.Move(Start, Goal, out wall);
            yard.Ground.Clearance(Start, 5, out wall);
            yard.Ground.FloorBelow(Start, 5, out floor);
            yard.Ground.NearestFloor(Start, 5, out floor);
            yard.Ground.NearestFree(Start, 5, out floor);
            yard.Ground.RandomPoint(Start, 5, ref seed, out floor);

            var flier = yard.Squad.AddAgent(new FlierDef(), Start);
            yard.Squad.SetAgent(flier, new FlierDef());
            yard.Squad.Update(0.1f, Goal);
            yard.Squad.PlaceAgent(flier, yard.Squad.GetAgent(flier).Position, new Vec3());
            yard.Squad.GetPath(flier, yard.Smooth);
            yard.Squad.RemoveAgent(flier);

            var walker = yard.Crowd.AddAgent(walkerDef, Start);
            yard.Crowd.SetAgent(walker, walkerDef, new Filter { ClosedAreas = 4 });
            yard.Crowd.SetRoute(walker, yard.Path);
            yard.Crowd.Update(0.1f, hazards);
            yard.Crowd.PlaceAgent(walker, yard.Crowd.GetAgent(walker).Position, new Vec3());
            yard.Crowd.GetPath(walker, yard.Smooth);
            yard.Crowd.RemoveAgent(walker);

            overlay.Remove(link);
            overlay.Remove(swamp);
            overlay.Remove(region);
            overlay.Remove(door);
            overlay.Remove(ball);
        };
        Same(BytesOf(frame), 0L);
        That(BytesOf(() => GC.KeepAlive(new object())) > 0, "the counter sees an allocation");
    }

    static long BytesOf(Action action) {
        action();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 50; i++) action();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }
}
