namespace Wend {

/// <summary>Queries for fliers. Make one for each thread.</summary>
public sealed unsafe class FlightQuery : Query {
    /// <summary>For every call here. Its Filter and Overlay are this object's own.</summary>
    public FlyOptions Options;

    public FlightQuery(Level level, FlyContextDef def = default(FlyContextDef)) : base(level) {
        def = def.Sized();
        var error = new RawError();
        void* made;
        using (Change())
            Check.Done(Native.wend_host_create_fly_context(null, &def, &made, &error), &error);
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
            var status = Native.wend_fly_find_path(Level.Pointer, Pointer, start, goal,
                                                   &request.Options, &raw);
            return EndSlice(use, status, path, raw);
        }
    }

    /// <summary>The same for each start and goal, on a thread for this object and one for each
    /// helper, which lends only its context. These searches cannot pause or resume.</summary>
    public void FindPaths(Vec3[] starts, Vec3[] goals, PathBuffer[] paths, Status[] statuses,
                          params FlightQuery[] helpers) {
        Request request;
        var error = new RawError();
        using (Begin(&request))
        using (var batch = new PathBatch()) {
            batch.Open(this, helpers, starts, goals, paths, statuses);
            batch.Close(Native.wend_fly_find_path_batch(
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
                Native.wend_fly_reachable(Level.Pointer, Pointer, start, goal, &request.Options));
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
            return Check.Outcome(Native.wend_fly_check_path(Level.Pointer, &raw, (uint)first,
                                                            &request.Options, (uint*)result));
        }
    }

    /// <summary>Sweeps the flier along a line: Ok or Blocked.</summary>
    public Status Raycast(Vec3 from, Vec3 to) {
        Request request;
        using (Begin(&request))
            return Check.Outcome(
                Native.wend_fly_raycast(Level.Pointer, from, to, &request.Options, null));
    }

    /// <summary>The same, and where it stopped, which takes longer.</summary>
    public Status Raycast(Vec3 from, Vec3 to, out FlyHit hit) {
        hit = new FlyHit().Sized();
        Request request;
        using (Begin(&request))
        fixed (FlyHit* result = &hit)
            return Check.Outcome(
                Native.wend_fly_raycast(Level.Pointer, from, to, &request.Options, result));
    }

    /// <summary>The nearest place where the flier fits, on the same side of any wall.</summary>
    public Status NearestFree(Vec3 point, float maxDistance, out Vec3 nearest) {
        nearest = new Vec3();
        Request request;
        using (Begin(&request))
        fixed (Vec3* result = &nearest)
            return Check.Outcome(Native.wend_fly_nearest_free(Level.Pointer, point, maxDistance,
                                                              &request.Options, result));
    }

    /// <summary>The piece whose bounds hold the point, or else a zero handle.</summary>
    public Handle FindPiece(Vec3 point) {
        Request request;
        Handle piece;
        using (Begin(&request))
            Check.Done(Native.wend_fly_find_piece(Level.Pointer, point, &request.Options, &piece));
        return piece;
    }

    /// <summary>A point that the flier can reach. Equal seeds give equal points.</summary>
    public Status RandomPoint(Vec3 start, float maxDistance, ref ulong seed, out Vec3 point) {
        point = new Vec3();
        Request request;
        using (Begin(&request))
        fixed (ulong* state = &seed)
        fixed (Vec3* result = &point)
            return Check.Outcome(Native.wend_fly_random_point(Level.Pointer, start, maxDistance,
                                                              &request.Options, state, result));
    }

    /// <summary>A place within range of a target, away from <paramref name="mates"/>. Abandons any
    /// search that was paused.</summary>
    public Status FindEngagement(Vec3 start, EngagementDef def, ref ulong seed, out Vec3 point,
                                 Vec3[] mates = null, int mateCount = -1) {
        point = new Vec3();
        def = def.Sized();
        def.MateCount = Check.Count(mates, mateCount);
        Request request;
        using (Begin(&request))
        fixed (ulong* state = &seed)
        fixed (Vec3* result = &point, taken = mates) {
            Abandon();
            def.Mates = taken;
            return Check.Outcome(Native.wend_fly_find_engagement(
                Level.Pointer, Pointer, start, &def, &request.Options, state, result));
        }
    }

    /// <summary>A clear curve through a path, of up to 12 points a leg.</summary>
    public Status SmoothPath(PathBuffer path, PathBuffer smooth) {
        PathBuffer.CheckDistinct(path, smooth);
        Request request;
        using (Begin(&request))
        fixed (Handle* pieces = smooth.Pieces)
        fixed (Vec3* points = path.Points, smoothPoints = smooth.Points)
        fixed (PointDetail* details = path.Details, smoothDetails = smooth.Details) {
            var route = path.AsInput(points, details);
            var raw = smooth.Open(smoothPoints, smoothDetails, pieces);
            var status = Native.wend_fly_smooth_path(Level.Pointer, &route, &request.Options, &raw);
            return smooth.Close(status, raw);
        }
    }

    internal override Status ResumeSearch(uint workSlice, RawPath* path) {
        return Native.wend_fly_resume(Level.Pointer, Pointer, workSlice, path);
    }

    // On the caller's stack, where the collector cannot move it.
    struct Request {
        public FlyOptions Options;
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
