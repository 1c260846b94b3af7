using System;
using System.Linq;
using System.Threading.Tasks;
using Wend;
using static Expect;
using static Yard;

// The lengths come from the yard's geometry: 16.8 over the wall at best, and 23.3 round it.
static class Answers {
    public static void Flight(Yard yard) {
        var query = yard.Flight;
        Same(query.FindPath(Start, Goal, yard.Path), Status.Ok);
        Within(yard.Path.Length, 16.8, 17.5);
        Same(yard.Path[0], Start);
        Same(yard.Path[yard.Path.Count - 1], Goal);
        Same(query.SmoothPath(yard.Path, yard.Smooth), Status.Ok);
        That(yard.Smooth.Count > yard.Path.Count, "a curve has more points");
        FlyHit hit;
        Same(query.Raycast(Start, Goal, out hit), Status.Blocked);
        Within(hit.Point.X, 8.7, 9);
        Same(hit.Normal.X, -1f);
        Same(query.Reachable(Start, new Vec3(float.NaN, 0, 0)), Status.BadGoal);

        Vec3 point;
        ulong seed = 1;
        Same(query.RandomPoint(Start, 3, ref seed, out point), Status.Ok);
        That(seed != 1 && Distance(point, Start) <= 3, "a random point is near");
        var band = new EngagementDef { Target = Goal, MinRange = 2, MaxRange = 4, Spacing = 3 };
        Vec3[] mates = { new Vec3(15, 1, 7) };
        Same(query.FindEngagement(Start, band, ref seed, out point, mates), Status.Ok);
        Within(Distance(point, Goal), 2, 4);
        Within(Distance(point, mates[0]), 3, 8);
        query.Options.Radius = 0.25f;
        Same(query.NearestFree(new Vec3(8.7f, 1, 7), 2, out point), Status.Ok);
        Within(point.X, 8, 8.75);
    }

    public static void Ground(Yard yard) {
        var query = yard.Ground;
        Same(query.FindPath(Start, Goal, yard.Path), Status.Ok);
        Within(yard.Path.Length, 23.2, 23.8);
        query.Options.Radius = 0.25f;
        query.FindPath(Start, Goal, yard.Path);
        Same(query.SmoothPath(yard.Path, new WalkerDef(), 0.1f, yard.Smooth), Status.Ok);
        Within(yard.Smooth.Length, 23.3, 27);
        WalkHit hit;
        Same(query.Raycast(Start, Goal, out hit), Status.Blocked);
        Within(hit.Distance, 6.4, 6.76);
        Same(query.Move(Start, new Vec3(12, 0, 9), out hit), Status.Blocked);
        Within(hit.Point.Z, 8.9, 9.1);
        Same(query.Clearance(Start, 5, out hit), Status.Ok);
        Within(hit.Distance, 1.7, 2.2);
        FloorPoint floor;
        Same(query.FloorBelow(new Vec3(10, 9, 7), 20, out floor), Status.Ok);
        Within(floor.Point.Y, 2.9, 3.1);
        Same(query.NearestFloor(new Vec3(-3, 0, 7), 1, out floor), Status.NotFound);
        ulong seed = 1;
        Same(query.RandomPoint(Start, 3, ref seed, out floor), Status.Ok);
        Within(Distance(floor.Point, Start), 0.61, 3.1);
    }

    public static void DoorsLinksAndFilters(Yard yard) {
        var query = yard.Ground;
        query.FindPath(Start, Goal, yard.Path);
        uint revision = yard.Overlay.Revision;
        var door = yard.Overlay.AddObstacle(Door, DoorCorners);
        That(yard.Overlay.Revision != revision, "a change is counted");
        int blocked;
        Same(query.CheckPath(yard.Path, 0, out blocked), Status.Blocked);
        That(yard.Path[blocked].X < 9 && yard.Path[blocked + 1].Z > 14, "it names the stretch");
        Same(query.FindPath(Start, Goal, yard.Path), Status.Unreachable);
        Same(yard.Path.Count, 0);
        yard.Overlay.SetOpen(door, true);
        Same(query.Reachable(Start, Goal), Status.Ok);
        yard.Overlay.SetOpen(door, false);

        yard.Overlay.AddLink(new LinkDef { Id = 7, From = Start, To = Goal, Area = 3 });
        Same(query.FindPath(Start, Goal, yard.Path), Status.Ok);
        That(Links(yard.Path) == 7, "the path takes the link");
        query.Filter.ClosedAreas = 1 << 3;
        Same(query.Reachable(Start, Goal), Status.Unreachable);
        yard.Flight.FindPath(Start, Goal, yard.Path);
        That(Links(yard.Path) == 0, "a reused buffer forgets it");
        That(yard.Overlay.Remove(door) && !yard.Overlay.Remove(door), "a door is removed once");
    }

    // It spans the yard, so a walk along z pays for 4 of it.
    static Double2[] Band(double z) => new[] {
        new Double2(-1, z), new Double2(21, z), new Double2(21, z + 4), new Double2(-1, z + 4)
    };

    static float CostOfAWalkOf10(GroundQuery query, PathBuffer path) {
        Same(query.FindPath(new Vec3(4, 0, 2), new Vec3(4, 0, 12), path), Status.Ok);
        Within(path.Length, 9.99, 10.3);
        return path.Cost;
    }

    public static void Regions(Yard yard) {
        var query = yard.Ground;
        Within(CostOfAWalkOf10(query, yard.Path), 9.99, 10.01);
        var mud = new RegionDef { MinHeight = -1, MaxHeight = 1, Cost = 3, Area = 2 };
        var handle = yard.Overlay.AddRegion(mud, Band(5));
        Within(CostOfAWalkOf10(query, yard.Path), 17.99, 18.5);
        query.Filter.Costs[2] = 0.5f;
        Within(CostOfAWalkOf10(query, yard.Path), 7.99, 8.2);
        query.Filter.ClosedAreas = 1 << 2;
        Same(query.Reachable(new Vec3(4, 0, 2), new Vec3(4, 0, 12)), Status.Unreachable);
        query.Filter = new Filter();
        yard.Overlay.MoveRegion(handle, mud, Band(11));
        Within(CostOfAWalkOf10(query, yard.Path), 11.99, 12.3);
        That(yard.Overlay.Remove(handle), "a region is removed");
        Within(CostOfAWalkOf10(query, yard.Path), 9.99, 10.01);
        Throws<WendException>("NotFound", () => yard.Overlay.MoveRegion(handle, mud, Band(5)));
    }

    public static void RoomForALongOutline(Yard yard) {
        var lake = new RegionDef { MinHeight = -1, MaxHeight = 1, Cost = 3, Area = 2 };
        var shore = Enumerable.Range(0, 1000).Select(i => i * Math.PI / 500)
            .Select(turn => new Double2(4 + 3 * Math.Cos(turn), 7 + 3 * Math.Sin(turn))).ToArray();
        using (var small = new Overlay(yard.Level, new OverlayDef { MaxRegionTriangles = 64 }))
            Throws<WendException>("max_region_triangles", () => small.AddRegion(lake, shore));
        using (var large = new Overlay(yard.Level, new OverlayDef { MaxRegionTriangles = 8192 })) {
            large.AddRegion(lake, shore);
            yard.Ground.Overlay = large;
            Same(yard.Ground.FindPath(new Vec3(3, 0, 7), new Vec3(5, 0, 7), yard.Path), Status.Ok);
            Within(yard.Path.Cost, 5.99, 6.1);
        }
    }

    public static void BakedAreas(Yard yard) {
        Func<float, float, Vec3[]> strip = (low, high) => new[] {
            new Vec3(0, 0, low), new Vec3(0, 0, high), new Vec3(8, 0, high), new Vec3(8, 0, low)
        };
        int[] quad = { 0, 1, 2, 0, 2, 3 };
        using (var baker = new Baker()) {
            baker.SetGround();
            baker.AddBox(new Double3(0, -1, 0), new Double3(8, 0, 3), area: 1);
            baker.AddMesh(strip(3, 5), quad, area: 2);
            baker.AddMesh(strip(5, 14), quad, triangleAreas: new byte[] { 3, 3 });
            Throws<ArgumentException>("as many",
                                      () => baker.AddMesh(strip(0, 1), quad, null, 0, new byte[1]));
            using (var level = new Level(baker.Bake()))
            using (var query = new GroundQuery(level)) {
                double[] lengths = { 1, 2, 7 };
                for (int area = 1; area <= 3; area++) {
                    query.Filter = new Filter();
                    query.Filter.Costs[area] = 2;
                    Within(CostOfAWalkOf10(query, yard.Path) - lengths[area - 1], 9.95, 10.4);
                }
            }
        }
    }

    public static void NearestFree(Yard yard) {
        FloorPoint floor;
        var inTheDoor = new Vec3(9.2f, 0, 18);
        yard.Ground.Options.Radius = 0.5f;
        Same(yard.Ground.NearestFree(inTheDoor, 2, out floor), Status.Ok);
        Within(Distance(floor.Point, inTheDoor), 0, 0.01);
        yard.Overlay.AddObstacle(Door, DoorCorners);
        Same(yard.Ground.NearestFree(inTheDoor, 2, out floor), Status.Ok);
        Within(floor.Point.X, 8.45, 8.501);
        Same(yard.Ground.NearestFree(inTheDoor, 0.5f, out floor), Status.NotFound);
    }

    public static void Volumes(Yard yard) {
        var near = new Vec3(6, 0.6f, 7);
        var ball = new VolumeDef { Position = new Vec3(4, 1, 7), Radius = 1 };
        var handle = yard.Overlay.AddVolume(ball);
        Same(yard.Flight.Raycast(Start, near), Status.Blocked);
        ball.Position.Z = 12;
        yard.Overlay.MoveVolume(handle, ball);
        Same(yard.Flight.Raycast(Start, near), Status.Ok);
        ball.Effect = VolumeEffect.KeepIn;
        ball.Area = 2;
        yard.Overlay.MoveVolume(handle, ball);
        Same(yard.Flight.Raycast(Start, near), Status.Ok);
        yard.Flight.Filter.KeepInAreas = 1 << 2;
        Same(yard.Flight.Raycast(Start, near), Status.Blocked);
    }

    public static void Altitudes(Yard yard) {
        yard.Flight.Options.MinAltitude = 1.5f;
        yard.Flight.Options.MaxAltitude = float.PositiveInfinity;
        yard.Flight.Options.Flags = FlyFlags.AboveGround;
        yard.Flight.Options.Margin = 0.5f;
        yard.Flight.Options.Snap = 3;
        Same(yard.Flight.FindPath(Start, Goal, yard.Path), Status.Ok);
        for (int i = 0; i < yard.Path.Count; i++) That(yard.Path[i].Y >= 1.5f, "it keeps the band");
    }

    public static void Slices(Yard yard) {
        yard.Flight.FindPath(Start, Goal, yard.Smooth);
        yard.Flight.Options.WorkSlice = 1;
        Same(yard.Flight.FindPath(Start, Goal, yard.Path), Status.Pending);
        while (yard.Flight.Resume(yard.Path, 20) == Status.Pending) GC.Collect(0);
        Same(yard.Path.Length, yard.Smooth.Length);
        yard.Flight.FindPath(Start, Goal, yard.Path);
        yard.Overlay.AddVolume(new VolumeDef { Radius = 1 });
        Same(yard.Flight.Resume(yard.Path), Status.Ok);
    }

    public static void SquadHunts(Yard yard) {
        yard.Squad.SetTactics(
            new SquadTactics { Formation = Formation.Custom, MinRange = 2, MaxRange = 4 },
            new[] { new Vec3(1, 0, 1) });
        var def = new FlierDef { Radius = 0.25f, MaxSpeed = 6 };
        var agents = new[] { 4, 7 }.Select(z => yard.Squad.AddAgent(def, new Vec3(2, 1, z)))
                                   .ToArray();
        for (int i = 0; i < 400; i++) Same(yard.Squad.Update(0.025f, Goal), Status.Ok);
        foreach (var agent in agents)
            Within(Distance(yard.Squad.GetAgent(agent).Position, Goal), 1.8, 4.2);
        Same(yard.Squad.Update(0.025f, new Vec3(1e6f, 0, 0)), Status.BadGoal);
        yard.Squad.PlaceAgent(agents[0], Start, new Vec3());
        yard.Squad.GetPath(agents[0], yard.Path);
        Same(yard.Path[0], Start);
        That(yard.Squad.RemoveAgent(agents[0]), "an agent is removed");
        Same(yard.Squad.Info.AgentCount, 1u);
    }

    public static void CrowdArrives(Yard yard) {
        var crowd = yard.Crowd;
        crowd.SetTactics(new CrowdTactics { Avoidance = Avoidance.Anticipate });
        var planner = crowd.AddAgent(new WalkerDef(), Start);
        crowd.SetAgent(planner, new WalkerDef { Flags = WalkerFlags.HasGoal, Goal = Goal });
        var follower = crowd.AddAgent(new WalkerDef(), new Vec3(2, 0, 2));
        yard.Path.Add(new Vec3(2, 0, 2));
        yard.Path.Add(new Vec3(6, 0, 3));
        crowd.SetRoute(follower, yard.Path);
        for (int i = 0; i < 300; i++) crowd.Update(0.1f);
        Same(crowd.GetAgent(planner).Activity, WalkerActivity.Arrived);
        Within(Distance(crowd.GetAgent(planner).Position, Goal), 0, 0.7);
        var rest = crowd.GetAgent(follower).Position;
        Within(Distance(rest, yard.Path[1]), 0, 0.3);

        Hazard[] cars = { new Hazard { Position = new Vec3(6.5f, 0, 3), Radius = 2 } };
        for (int i = 0; i < 20; i++) crowd.Update(0.1f, cars);
        Within(Distance(crowd.GetAgent(follower).Position, rest), 0.3, 5);
        That(!crowd.PlaceAgent(planner, new Vec3(99, 0, 0), new Vec3()), "there is no floor there");
        Same(crowd.Info.AgentCount, 2u);
    }

    public static void Baking(Yard yard) {
        That(Bake(1).SequenceEqual(Blob), "threads do not change a blob");
        Same(yard.Level.Info.FlierRadii[1], 0.25f);
        using (var baker = new Baker(isZUp: true)) {
            baker.PlacePrefab(new PlacementDef { Prefab = baker.AddPrefab(Blob) }, Shift(100));
            using (var level = new Level(baker.Bake(), new Double3(100, 0, 0)))
            using (var query = new FlightQuery(level)) {
                Same(level.Info.UpAxis, 2u);
                Same(query.Raycast(Start, Goal), Status.Blocked);
            }
        }
        using (var baker = Build()) {
            baker.AddLink(new LinkDef { Id = 5, From = Start, To = Goal });
            baker.AddRegion(new RegionDef { MaxHeight = 1, Cost = 2 }, DoorCorners);
            baker.AddGraph(new GraphDef { Method = WalkMethod.Visibility });
            baker.AddSeed(Start);
            using (var level = new Level(baker.Bake())) {
                var kinds = DrawKinds.None;
                var wanted = DrawKinds.Links | DrawKinds.Regions | DrawKinds.Graphs;
                level.Draw(new DrawDef { Kinds = wanted }, shape => kinds |= shape.Kind);
                Same(kinds, wanted);
            }
        }
    }

    public static void Threads(Yard yard) {
        yard.Ground.FindPath(Start, Goal, yard.Path);
        Parallel.For(0, 4, thread => {
            var path = new PathBuffer();
            using (var query = new GroundQuery(yard.Level) { Overlay = yard.Overlay })
                for (int i = 0; i < 200; i++) {
                    query.FindPath(Start, Goal, path);
                    Same(path.Length, yard.Path.Length);
                }
        });
    }

    static long Links(PathBuffer path) {
        return Enumerable.Range(0, path.Count).Sum(i => path.GetDetail(i).Link);
    }

    public static void ShortAgentsPassUnderABeam(Yard yard) {
        Vec3 start = new Vec3(2, 0, 7), goal = new Vec3(18, 0, 7);
        byte[] blob;
        using (var baker = Build()) {
            baker.SetGround(new GroundDef(), 0.9f);
            baker.AddBox(new Double3(9, 1.2, 14), new Double3(11, 3, 21));
            blob = baker.Bake();
        }
        using (var level = new Level(blob))
        using (var ground = new GroundQuery(level))
        using (var crowd = new Crowd(level, new CrowdDef { MaxProfiles = 1 })) {
            Same(level.Info.WalkerHeights[1], 0.9f);
            Same(ground.Reachable(start, goal), Status.Unreachable);
            ground.Options.Height = 0.9f;
            Same(ground.Reachable(start, goal), Status.Ok);
            ground.Options.Height = 2;
            Throws<WendException>("height", () => ground.Reachable(start, goal));
            crowd.AddAgent(new WalkerDef(), start, new Filter { ClosedAreas = 1 });
            var other = new Filter { ClosedAreas = 2 };
            Throws<WendException>("max_profiles",
                                  () => crowd.AddAgent(new WalkerDef(), goal, other));
        }
    }
}
