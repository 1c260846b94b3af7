namespace Wend {

/// <summary>Fliers that hunt a moving target, or fly to goals of their own.</summary>
public sealed unsafe class Squad : LevelUser {
    /// <summary>Its agents ride and enter the pieces of <paramref name="pieces"/>.</summary>
    public Squad(Level level, SquadDef def = default(SquadDef), Overlay pieces = null)
        : base(level) {
        Ride(pieces);
        def = def.Sized();
        var error = new RawError();
        void* made;
        using (var use = Change()) {
            def.Overlay = use.OverlayPointer;
            Check.Done(
                Native.wend_host_create_squad(null, level.Pointer, &def, &made, &error), &error);
        }
        Pointer = made;
    }

    public SquadInfo Info {
        get {
            var info = new SquadInfo().Sized();
            using (Read()) Check.Done(Native.wend_squad_get_info(Pointer, &info));
            return info;
        }
    }

    /// <summary><paramref name="slots"/> are the places of a custom formation.</summary>
    public void SetTactics(SquadTactics tactics, Vec3[] slots = null) {
        tactics = tactics.Sized();
        tactics.SlotCount = Check.Count(slots);
        var error = new RawError();
        using (Change())
        fixed (Vec3* places = slots) {
            tactics.Slots = places;
            Check.Done(
                Native.wend_squad_set_tactics(Level.Pointer, Pointer, &tactics, &error), &error);
        }
    }

    /// <summary>Adds an agent at rest.</summary>
    public Handle AddAgent(FlierDef def, Vec3 position) {
        def = def.Sized();
        var error = new RawError();
        Handle handle;
        using (Change())
            Check.Done(Native.wend_squad_add_agent(Level.Pointer, Pointer, &def, position, &handle,
                                                   &error), &error);
        return handle;
    }

    /// <summary>Gives an agent new limits or a new goal.</summary>
    public void SetAgent(Handle handle, FlierDef def) {
        def = def.Sized();
        var error = new RawError();
        using (Change())
            Check.Done(
                Native.wend_squad_set_agent(Level.Pointer, Pointer, handle, &def, &error), &error);
    }

    /// <summary>False if it was removed before.</summary>
    public bool RemoveAgent(Handle handle) {
        using (Change()) return Check.Found(Native.wend_squad_remove_agent(Pointer, handle));
    }

    public FlierState GetAgent(Handle handle) {
        var state = new FlierState().Sized();
        using (Read()) Check.Done(Native.wend_squad_get_agent(Pointer, handle, &state));
        return state;
    }

    /// <summary>The agent's position, and what is left of its plan.</summary>
    public void GetPath(Handle handle, PathBuffer path) {
        Check.NotNull(path, nameof(path));
        using (Read())
        fixed (Handle* pieces = path.Pieces)
        fixed (Vec3* points = path.Points) {
            var raw = path.Open(points, null, pieces);
            var status = Native.wend_squad_get_path(Pointer, handle, &raw);
            Check.Done(path.Close(status, raw));
        }
    }

    /// <summary>Lists the tiles of a world that the agents want, the soonest first. Returns how
    /// many it wrote.</summary>
    public int GetTiles(uint[] tiles) {
        Check.NotNull(tiles, nameof(tiles));
        uint count;
        using (Read())
        fixed (uint* numbers = tiles)
            Check.Done(Native.wend_squad_get_tiles(Level.Pointer, Pointer, numbers,
                                                   (uint)tiles.Length, &count));
        return (int)count;
    }

    /// <summary>Says where the game's physics, or a teleport, has put an agent.</summary>
    public void PlaceAgent(Handle handle, Vec3 position, Vec3 velocity) {
        var error = new RawError();
        using (Change())
            Check.Done(Native.wend_squad_place_agent(Level.Pointer, Pointer, handle, position,
                                                     velocity, &error), &error);
    }

    /// <summary>Plans and moves every agent, for up to a second. Gives BadGoal if the target is
    /// outside the level or deep in a wall; the agents still move then.</summary>
    public Status Update(float seconds, Vec3 target, Vec3 targetVelocity = default(Vec3)) {
        var filter = Filter.Sized();
        using (var use = ChangeWithOverlay()) {
            var step = new SquadStep {
                Seconds = seconds, Target = target, TargetVelocity = targetVelocity,
                Overlay = use.OverlayPointer, Filter = &filter
            }.Sized();
            var error = new RawError();
            var status = Native.wend_squad_update(Level.Pointer, Pointer, &step, &error);
            if (status != Status.BadGoal) Check.Done(status, &error);
            if (seconds > 0) HoldUntilNextUpdate(use.Overlay);
            return status;
        }
    }
}

}
