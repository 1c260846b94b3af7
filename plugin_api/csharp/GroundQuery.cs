namespace Wend {

/// <summary>Queries for walkers. Make one for each thread.</summary>
public sealed unsafe class GroundQuery : Query {
    /// <summary>For every call here. Its Filter and Overlay are this object's own.</summary>
    public WalkOptions Options;

    public GroundQuery(Level level, WalkContextDef def = default(WalkContextDef)) : base(level) {
        def = def.Sized();
        var error = new RawError();
        void* made;
        using (Change())
            Check.Done(Native.wend_host_create_walk_context(null, &def, &made, &error), &error);
        Pointer = made;
    }

    /// <summary>Finds a path, abandoning any search that was paused.</summary>
    public Status FindPath(Vec3 start, Vec3 goal, PathBuffer path) {
        Check.NotNull(path, nameof(path));
        Request request;
        using (var use = Begin(&request))
        fixed (Vec3* points = path.Points)
        fixed (PointDetail* details = path.Details)
        fixed (Handle* pieces = path.Pieces)
        fixed (uint* tiles = path.Tiles) {
            var raw = path.Open(points, details, pieces, tiles);
            var status = Native.wend_walk_find_path(Level.Pointer, Pointer, start, goal,
                                                    &request.Options, &raw);
            return EndSlice(use, status, path, raw);
        }
    }

    /// <summary>The same for each start and goal, on a thread for this object and one for each
    /// helper, which lends only its context. These searches cannot pause or resume.</summary>
    public void FindPaths(Vec3[] starts, Vec3[] goals, PathBuffer[] paths, Status[] statuses,
                          params GroundQuery[] helpers) {
        Request request;
        var error = new RawError();
        using (Begin(&request))
        using (var batch = new PathBatch()) {
            batch.Open(this, helpers, starts, goals, paths, statuses);
            batch.Close(Native.wend_walk_find_path_batch(
                Level.Pointer, batch.Contexts, batch.Raw, &request.Options, batch.Paths, &error),
                &error);
        }
    }

    /// <summary>Ok or Unreachable, mostly with no search. Abandons any that was paused.</summary>
    public Status Reachable(Vec3 start, Vec3 goal) {
        Request request;
        using (Begin(&request)) {
            Abandon();
            return Check.Outcome(
                Native.wend_walk_reachable(Level.Pointer, Pointer, start, goal, &request.Options));
        }
    }

    /// <summary>Ok if a path is still clear from its point <paramref name="first"/> on, or else
    /// Blocked and the point that starts the first stretch that is not.</summary>
    public Status CheckPath(PathBuffer path, int first, out int blocked) {
        Check.NotNull(path, nameof(path));
        blocked = -1;
        Request request;
        using (Begin(&request))
        fixed (int* result = &blocked)
        fixed (Vec3* points = path.Points)
        fixed (PointDetail* details = path.Details) {
            var raw = path.AsInput(points, details);
            return Check.Outcome(Native.wend_walk_check_path(Level.Pointer, &raw, (uint)first,
                                                             &request.Options, (uint*)result));
        }
    }

    /// <summary>Sweeps the walker along the floor: Ok or Blocked.</summary>
    public Status Raycast(Vec3 from, Vec3 to, out WalkHit hit) {
        hit = new WalkHit().Sized();
        Request request;
        using (Begin(&request))
        fixed (WalkHit* result = &hit)
            return Check.Outcome(
                Native.wend_walk_raycast(Level.Pointer, from, to, &request.Options, result));
    }

    /// <summary>The same, but the walker slides along the walls that it meets.</summary>
    public Status Move(Vec3 from, Vec3 to, out WalkHit hit) {
        hit = new WalkHit().Sized();
        Request request;
        using (Begin(&request))
        fixed (WalkHit* result = &hit)
            return Check.Outcome(
                Native.wend_walk_move(Level.Pointer, from, to, &request.Options, result));
    }

    /// <summary>The nearest wall of the point's own storey, or NotFound.</summary>
    public Status Clearance(Vec3 point, float maxDistance, out WalkHit hit) {
        hit = new WalkHit().Sized();
        Request request;
        using (Begin(&request))
        fixed (WalkHit* result = &hit)
            return Check.Outcome(Native.wend_walk_clearance(Level.Pointer, point, maxDistance,
                                                            &request.Options, result));
    }

    /// <summary>The highest floor under a point, or NotFound.</summary>
    public Status FloorBelow(Vec3 point, float maxDrop, out FloorPoint floor) {
        floor = new FloorPoint().Sized();
        Request request;
        using (Begin(&request))
        fixed (FloorPoint* result = &floor)
            return Check.Outcome(
                Native.wend_walk_floor_below(Level.Pointer, point, maxDrop, result));
    }

    /// <summary>The nearest point of any floor, or NotFound.</summary>
    public Status NearestFloor(Vec3 point, float maxDistance, out FloorPoint floor) {
        floor = new FloorPoint().Sized();
        Request request;
        using (Begin(&request))
        fixed (FloorPoint* result = &floor)
            return Check.Outcome(
                Native.wend_walk_nearest_floor(Level.Pointer, point, maxDistance, result));
    }

    /// <summary>The nearest point where the walker fits, or NotFound.</summary>
    public Status NearestFree(Vec3 point, float maxDistance, out FloorPoint floor) {
        floor = new FloorPoint().Sized();
        Request request;
        using (Begin(&request))
        fixed (FloorPoint* result = &floor)
            return Check.Outcome(Native.wend_walk_nearest_free(Level.Pointer, point, maxDistance,
                                                               &request.Options, result));
    }

    /// <summary>The piece whose floor the point is on, or else a zero handle.</summary>
    public Handle FindPiece(Vec3 point) {
        Request request;
        Handle piece;
        using (Begin(&request))
            Check.Done(Native.wend_walk_find_piece(Level.Pointer, point, &request.Options, &piece));
        return piece;
    }

    /// <summary>A point that the walker can reach. Equal seeds give equal points.</summary>
    public Status RandomPoint(Vec3 start, float maxDistance, ref ulong seed, out FloorPoint floor) {
        floor = new FloorPoint().Sized();
        Request request;
        using (Begin(&request))
        fixed (ulong* state = &seed)
        fixed (FloorPoint* result = &floor)
            return Check.Outcome(Native.wend_walk_random_point(Level.Pointer, start, maxDistance,
                                                               &request.Options, state, result));
    }

    /// <summary>The track of a walker that is steered along a path, with a point for each <paramref
    /// name="seconds"/>.</summary>
    public Status SmoothPath(PathBuffer path, WalkerDef walker, float seconds, PathBuffer smooth) {
        PathBuffer.CheckDistinct(path, smooth);
        walker = walker.Sized();
        Request request;
        using (Begin(&request))
        fixed (Handle* pieces = smooth.Pieces)
        fixed (Vec3* points = path.Points, smoothPoints = smooth.Points)
        fixed (PointDetail* details = path.Details, smoothDetails = smooth.Details) {
            var route = path.AsInput(points, details);
            var raw = smooth.Open(smoothPoints, smoothDetails, pieces);
            var step = new CrowdStep { Seconds = seconds }.Sized();
            step.Filter = request.Options.Filter;
            step.Overlay = request.Options.Overlay;
            var status = Native.wend_walk_smooth_path(Level.Pointer, &route, &walker, &step, &raw);
            return smooth.Close(status, raw);
        }
    }

    internal override Status ResumeSearch(uint workSlice, RawPath* path) {
        return Native.wend_walk_resume(Level.Pointer, Pointer, workSlice, path);
    }

    // On the caller's stack, where the collector cannot move it.
    struct Request {
        public WalkOptions Options;
        public Filter Filter;
    }

    Use Begin(Request* request) {
        var use = ChangeWithOverlay();
        request->Filter = Filter.Sized();
        request->Options = Options.Sized();
        request->Options.Filter = &request->Filter;
        request->Options.Overlay = use.OverlayPointer;
        return use;
    }
}

}
