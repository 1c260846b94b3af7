using System;
using Wend;

// A floor of 20 by 20, with a wall 3 high across three quarters of it.
sealed class Yard : IDisposable {
    public static readonly Vec3 Start = new Vec3(2, 0.6f, 7), Goal = new Vec3(18, 0.6f, 7);

    // These close the way round the wall.
    public static readonly ObstacleDef Door = new ObstacleDef { MaxHeight = 3 };
    public static readonly Double2[] DoorCorners = {
        new Double2(9, 14), new Double2(11, 14), new Double2(11, 21), new Double2(9, 21)
    };

    public static readonly byte[] Blob = Bake(2);

    public readonly Level Level = new Level(Blob);
    public readonly PathBuffer Path = new PathBuffer(), Smooth = new PathBuffer(1024);
    public readonly FlightQuery Flight;
    public readonly GroundQuery Ground;
    public readonly Overlay Overlay;
    public readonly Squad Squad;
    public readonly Crowd Crowd;

    public Yard() {
        Overlay = new Overlay(Level);
        Flight = new FlightQuery(Level) { Overlay = Overlay };
        Ground = new GroundQuery(Level) { Overlay = Overlay };
        Squad = new Squad(Level) { Overlay = Overlay };
        Crowd = new Crowd(Level) { Overlay = Overlay };
    }

    public static Baker Build(int threads = 1) {
        var baker = new Baker(threads: threads);
        baker.SetFlight(new FlightDef { VoxelSize = 0.25f }, 0.25f);
        baker.SetGround();
        Vec3[] corners = {
            new Vec3(0, 0, 0), new Vec3(0, 0, 20), new Vec3(20, 0, 20), new Vec3(20, 0, 0)
        };
        baker.AddMesh(corners, new[] { 0, 1, 2, 0, 2, 3 });
        baker.AddBox(new Double3(0, 0, 0), new Double3(2, 3, 15), Shift(9));
        return baker;
    }

    public static byte[] Bake(int threads) {
        using (var baker = Build(threads)) return baker.Bake();
    }

    public static double[] Shift(double x) => new[] { 1, 0, 0, x, 0, 1, 0, 0, 0, 0, 1, 0 };

    public void Dispose() {
        foreach (var owned in new IDisposable[] { Level, Overlay, Flight, Ground, Squad, Crowd })
            owned.Dispose();
    }
}
