using System;

namespace Wend {

/// <summary>Walkers that follow routes and avoid each other.</summary>
public sealed unsafe class Crowd : LevelUser {
    /// <summary>Its agents ride the pieces of <paramref name="pieces"/>.</summary>
    public Crowd(Level level, CrowdDef def = default(CrowdDef), Overlay pieces = null)
        : base(level) {
        Ride(pieces);
        def = def.Sized();
        var error = new RawError();
        void* made;
        using (var use = Change()) {
            def.Overlay = use.OverlayPointer;
            Check.Done(
                Native.wend_host_create_crowd(null, level.Pointer, &def, &made, &error), &error);
        }
        Pointer = made;
    }

    public CrowdInfo Info {
        get {
            var info = new CrowdInfo().Sized();
            using (Read()) Check.Done(Native.wend_crowd_get_info(Pointer, &info));
            return info;
        }
    }

    public void SetTactics(CrowdTactics tactics) {
        tactics = tactics.Sized();
        var error = new RawError();
        using (Change())
            Check.Done(
                Native.wend_crowd_set_tactics(Level.Pointer, Pointer, &tactics, &error), &error);
    }

    /// <summary>Adds an agent at rest. With no filter of its own, it uses the crowd's.</summary>
    public Handle AddAgent(WalkerDef def, Vec3 position, Filter? filter = null) {
        def = def.Sized();
        var own = filter.GetValueOrDefault().Sized();
        def.Filter = filter.HasValue ? &own : null;
        var error = new RawError();
        Handle handle;
        using (Change())
            Check.Done(Native.wend_crowd_add_agent(Level.Pointer, Pointer, &def, position, &handle,
                                                   &error), &error);
        return handle;
    }

    /// <summary>Gives an agent new limits, a new goal or a new filter. Throws with BadStart,
    /// and changes nothing, if it has no room for a new height where it is.</summary>
    public void SetAgent(Handle handle, WalkerDef def, Filter? filter = null) {
        def = def.Sized();
        var own = filter.GetValueOrDefault().Sized();
        def.Filter = filter.HasValue ? &own : null;
        var error = new RawError();
        using (Change())
            Check.Done(
                Native.wend_crowd_set_agent(Level.Pointer, Pointer, handle, &def, &error), &error);
    }

    /// <summary>False if it was removed before.</summary>
    public bool RemoveAgent(Handle handle) {
        using (Change()) return Check.Found(Native.wend_crowd_remove_agent(Pointer, handle));
    }

    public WalkerState GetAgent(Handle handle) {
        var state = new WalkerState().Sized();
        using (Read()) Check.Done(Native.wend_crowd_get_agent(Pointer, handle, &state));
        return state;
    }

    /// <summary>The agent's position, and what is left of its plan.</summary>
    public void GetPath(Handle handle, PathBuffer path) {
        Check.NotNull(path, nameof(path));
        using (Read())
        fixed (Handle* pieces = path.Pieces)
        fixed (Vec3* points = path.Points) {
            var raw = path.Open(points, null, pieces);
            var status = Native.wend_crowd_get_path(Pointer, handle, &raw);
            Check.Done(path.Close(status, raw));
        }
    }

    /// <summary>Fills <paramref name="tiles"/> with the tiles of a world that the agents stand in
    /// or will come to within that time, the sooner first. Returns how many it wrote.</summary>
    public int GetTiles(float seconds, uint[] tiles) {
        Check.NotNull(tiles, nameof(tiles));
        uint count;
        using (Read())
        fixed (uint* numbers = tiles)
            Check.Done(Native.wend_crowd_get_tiles(Level.Pointer, Pointer, seconds, numbers,
                                                   (uint)tiles.Length, &count));
        return (int)count;
    }

    /// <summary>Has an agent follow a copy of this route, in place of its goal.</summary>
    public void SetRoute(Handle handle, PathBuffer route) {
        Check.NotNull(route, nameof(route));
        var error = new RawError();
        using (Change())
        fixed (Vec3* points = route.Points)
        fixed (PointDetail* details = route.Details) {
            var raw = route.AsInput(points, details);
            Check.Done(
                Native.wend_crowd_set_route(Level.Pointer, Pointer, handle, &raw, &error), &error);
        }
    }

    /// <summary>Says where the game's physics, or a teleport, has put an agent. False, and nothing
    /// changes, if there is no floor near.</summary>
    public bool PlaceAgent(Handle handle, Vec3 position, Vec3 velocity) {
        Status status;
        var error = new RawError();
        using (Change())
            status = Native.wend_crowd_place_agent(Level.Pointer, Pointer, handle, position,
                                                   velocity, &error);
        if (status != Status.BadStart) Check.Done(status, &error);
        return status == Status.Ok;
    }

    /// <summary>Plans and moves every agent, for up to a second. They get out of the way of all
    /// <paramref name="hazards"/>, or of the first <paramref name="hazardCount"/>.</summary>
    public void Update(float seconds, Hazard[] hazards = null, int hazardCount = -1) {
        var filter = Filter.Sized();
        using (var use = ChangeWithOverlay())
        fixed (Hazard* first = hazards) {
            var step = new CrowdStep {
                Seconds = seconds, Overlay = use.OverlayPointer, Filter = &filter, Hazards = first,
                HazardCount = (UIntPtr)Check.Count(hazards, hazardCount)
            }.Sized();
            var error = new RawError();
            Check.Done(Native.wend_crowd_update(Level.Pointer, Pointer, &step, &error), &error);
            if (seconds > 0) HoldUntilNextUpdate(use.Overlay);
        }
    }
}

}
