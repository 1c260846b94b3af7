using System;
using System.Linq;
using Wend;
using static Expect;
using static Yard;

static class Batches {
    const int Count = 20;

    // The first few are off the floor.
    static readonly Vec3[] Starts = Each(i => new Vec3(2, 0.6f, 2 * i - 20.5f)),
                           Goals = Each(i => Goal);

    public static void EqualSingleCalls(Yard yard) {
        var paths = Each(i => new PathBuffer());
        var statuses = new Status[Count];
        yard.Flight.Options.Radius = yard.Ground.Options.Radius = 0.25f;
        using (var helper = new FlightQuery(yard.Level))
            yard.Flight.FindPaths(Starts, Goals, paths, statuses, helper);
        Compare(yard.Flight.FindPath, paths, statuses);
        using (var helper = new GroundQuery(yard.Level))
            yard.Ground.FindPaths(Starts, Goals, paths, statuses, helper);
        Compare(yard.Ground.FindPath, paths, statuses);
    }

    public static void MistakesThrow(Yard yard) {
        var query = yard.Ground;
        var paths = Each(i => new PathBuffer(i == Count - 2 ? 1 : 16));
        var statuses = new Status[Count];
        Throws<ArgumentException>(
            "holds 1 items", () => query.FindPaths(Starts, Goals, paths, new Status[1]));
        Throws<ArgumentException>(
            "of its own", () => query.FindPaths(Starts, Goals, Each(i => yard.Path), statuses));
        Throws<InvalidOperationException>(
            "another call", () => query.FindPaths(Starts, Goals, paths, statuses, query));
        using (var small = new GroundQuery(yard.Level, new WalkContextDef { MaxNodes = 100 }))
            Throws<WendException>(
                "differ in size", () => query.FindPaths(Starts, Goals, paths, statuses, small));
        Throws<WendException>("holds 1", () => query.FindPaths(Starts, Goals, paths, statuses));
        Same(statuses[Count - 2], Status.OutOfPoints);
        That(paths[Count - 1].Count > 1, "the paths after a short buffer are filled");
    }

    static void Compare(Func<Vec3, Vec3, PathBuffer, Status> find, PathBuffer[] paths,
                        Status[] statuses) {
        That(statuses.Contains(Status.Ok) && statuses.Contains(Status.BadStart), "both occur");
        var single = new PathBuffer();
        for (int i = 0; i < Count; i++) {
            Same(statuses[i], find(Starts[i], Goals[i], single));
            Same(paths[i].Count, single.Count);
            for (int point = 0; point < single.Count; point++) Same(paths[i][point], single[point]);
        }
    }

    static T[] Each<T>(Func<int, T> make) => Enumerable.Range(0, Count).Select(make).ToArray();
}
