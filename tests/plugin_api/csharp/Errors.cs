using System;
using System.Linq;
using Wend;
using static Expect;
using static Yard;

static class Errors {
    public static void Blobs(Yard yard) {
        Throws<ArgumentNullException>("blob", () => new Level(null));
        Throws<WendException>("empty", () => new Level(new byte[0]));
        Throws<WendException>("TruncatedBlob: ", () => new Level(Blob.Take(200).ToArray()));
        Throws<WendException>("CorruptBlob: ", () => new Level(Blob.Reverse().ToArray()));
    }

    public static void Buffers(Yard yard) {
        Throws<ArgumentNullException>("path", () => yard.Flight.FindPath(Start, Goal, null));
        Throws<ArgumentNullException>("level", () => new Squad(null));
        Throws<ArgumentNullException>("corners", () => yard.Overlay.AddObstacle(Door, null));
        Throws<ArgumentException>("4 items", () => yard.Overlay.AddObstacle(Door, DoorCorners, 5));
        Throws<ArgumentException>("0 items", () => yard.Crowd.Update(0, null, 1));
        Throws<ArgumentException>("its own", () => yard.Flight.SmoothPath(yard.Path, yard.Path));
        Throws<ArgumentOutOfRangeException>("index", () => yard.Path.GetDetail(0));
        Throws<ArgumentOutOfRangeException>("index", () => yard.Flight.Filter.Costs[32] = 2);

        var path = new PathBuffer(2);
        Throws<WendException>("buffer holds 2", () => yard.Ground.FindPath(Start, Goal, path));
        path.Capacity = path.NeededCapacity;
        Same(yard.Ground.Resume(path), Status.Ok);
        Same(path.Count, path.Capacity);
        Throws<WendException>("OutOfPoints", () => path.Add(Goal));
        Throws<InvalidOperationException>("no search", () => yard.Ground.Resume(path));
    }

    public static void Arguments(Yard yard) {
        yard.Flight.Options.Radius = 9000;
        Throws<WendException>("radius", () => yard.Flight.FindPath(Start, Goal, yard.Path));
        yard.Ground.Options.Method = WalkMethod.Grid;
        Throws<WendException>("not baked", () => yard.Ground.FindPath(Start, Goal, yard.Path));
        Throws<WendException>("seconds is -1", () => yard.Crowd.Update(-1));
        Throws<WendException>("removed", () => yard.Squad.GetAgent(new Handle()));
        var tiny = new FlyContextDef { MaxNodes = 1 };
        Throws<WendException>("flight context", () => new FlightQuery(yard.Level, tiny));
        using (var other = new Yard())
            Throws<ArgumentException>("another level", () => yard.Ground.Overlay = other.Overlay);
        using (var overlay = new Overlay(yard.Level, new OverlayDef { MaxVolumes = 1 })) {
            var ball = new VolumeDef { Radius = 1 };
            overlay.AddVolume(ball);
            Throws<WendException>("max_volumes", () => overlay.AddVolume(ball));
        }
    }

    public static void Baking(Yard yard) {
        using (var baker = Build()) {
            Vec3[] triangle = { Start, Goal, new Vec3() };
            Throws<ArgumentException>("whole", () => baker.AddMesh(triangle, new int[4]));
            Throws<WendException>("BadInput: ", () => baker.AddMesh(triangle, new[] { 0, 1, -1 }));
            Throws<WendException>("Bad", () => baker.AddMesh(new Vec3[0], new int[3]));
            Throws<ArgumentException>("12", () => baker.AddBox(Start, Goal, new double[9]));
            Throws<WendException>("Cancelled", () => baker.Bake((stage, fraction) => false));
            Throws<InvalidOperationException>("another call", () => baker.Bake((stage, done) => {
                baker.AddSeed(Start);
                return true;
            }));
            That(baker.Bake().SequenceEqual(Blob), "failures leave the input as it was");
            That(baker.Migrate(Blob).SequenceEqual(Blob), "a current blob needs no migration");
            Throws<WendException>("TruncatedBlob", () => baker.Migrate(Blob.Take(99).ToArray()));
        }
    }

    public static void DisposedOverlay(Yard yard) {
        yard.Flight.Options.WorkSlice = 1;
        Same(yard.Flight.FindPath(Start, Goal, yard.Path), Status.Pending);
        yard.Overlay.Dispose();
        Throws<ObjectDisposedException>("Overlay", () => yard.Crowd.Update(0));
        yard.Flight.Overlay = null;
        Throws<ObjectDisposedException>("Overlay", () => yard.Flight.Resume(yard.Path));
        Same(yard.Flight.Raycast(Start, Goal), Status.Blocked);
        yard.Flight.Dispose();
        Throws<ObjectDisposedException>("FlightQuery", () => yard.Flight.Raycast(Start, Goal));
    }

    // The heap tends to give an overlay the last one's address, and these have one revision.
    public static void ReplacedOverlay(Yard yard) {
        var def = new WalkerDef { Flags = WalkerFlags.HasGoal, Goal = Goal };
        var walker = yard.Crowd.AddAgent(def, Start);
        for (int round = 0; round < 4; round++)
            using (var overlay = new Overlay(yard.Level)) {
                bool isShut = round % 2 == 1;
                var corners = DoorCorners.Select(at => new Double2(at.X - (isShut ? 0 : 5), at.Y));
                overlay.AddObstacle(Door, corners.ToArray());
                yard.Crowd.Overlay = overlay;
                yard.Crowd.Update(0.01f);
                Same(yard.Crowd.GetAgent(walker).Status, isShut ? Status.Partial : Status.Ok);
            }
    }

    public static void DisposedLevel(Yard yard) {
        int shapes = 0, later = 0;
        yard.Level.Draw(new DrawDef(), shape => shapes++);
        Throws<InvalidOperationException>("another call", () => yard.Level.Draw(
            new DrawDef(), shape => yard.Overlay.Remove(new Handle()), yard.Overlay));
        yard.Level.Draw(new DrawDef(), shape => {
            yard.Level.Dispose();
            later++;
        });
        That(shapes > 0 && later == shapes, "a call outlasts its level's disposal");
        foreach (var call in new Action[] {
                     () => yard.Ground.FindPath(Start, Goal, yard.Path),
                     () => yard.Squad.Update(0, Goal), () => yard.Crowd.GetAgent(new Handle()),
                     () => yard.Overlay.Remove(new Handle()), () => new Crowd(yard.Level) })
            Throws<ObjectDisposedException>("Level", call);
    }
}
