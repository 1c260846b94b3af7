namespace Wend {

/// <summary>Changes to one level during play. Any number of threads may query it, but none
/// while it is being changed.</summary>
public sealed unsafe partial class Overlay : NativeObject {
    public Overlay(Level level, OverlayDef def = default(OverlayDef)) {
        Level = Check.NotNull(level, nameof(level));
        def = def.Sized();
        var error = new RawError();
        void* made;
        using (Change())
            Check.Done(
                Native.wend_host_create_overlay(null, level.Pointer, &def, &made, &error), &error);
        Pointer = made;
    }

    public Level Level { get; }

    /// <summary>Counts the changes, so paths need no new check until it differs.</summary>
    public uint Revision {
        get {
            using (new Use(this, false, Level)) return Native.wend_overlay_revision(Pointer);
        }
    }

    /// <summary>Call it after a world has loaded tiles. Until then, walkers take those that
    /// obstacles, links or regions touch as not loaded.</summary>
    public void Update() {
        var error = new RawError();
        using (Change())
            Check.Done(Native.wend_overlay_update(Level.Pointer, Pointer, &error), &error);
    }

    /// <summary>A sphere, box or capsule that blocks fliers or costs them more.</summary>
    public Handle AddVolume(VolumeDef def) {
        def = def.Sized();
        var error = new RawError();
        Handle handle;
        using (Change())
            Check.Done(Native.wend_overlay_add_volume(Level.Pointer, Pointer, &def, &handle,
                                                      &error), &error);
        return handle;
    }

    public void MoveVolume(Handle handle, VolumeDef def) {
        def = def.Sized();
        var error = new RawError();
        using (Change())
            Check.Done(Native.wend_overlay_move_volume(Level.Pointer, Pointer, handle, &def,
                                                       &error), &error);
    }

    /// <summary>A convex polygon that blocks walkers: all of <paramref name="corners"/>, or the
    /// first <paramref name="count"/>.</summary>
    public Handle AddObstacle(ObstacleDef def, Double2[] corners, int count = -1) {
        def = def.Sized();
        def.PointCount = Check.Count(Check.NotNull(corners, nameof(corners)), count);
        var error = new RawError();
        Handle handle;
        using (Change())
        fixed (Double2* points = corners) {
            def.Points = (double*)points;
            Check.Done(Native.wend_overlay_add_obstacle(Level.Pointer, Pointer, &def, &handle,
                                                        &error), &error);
        }
        return handle;
    }

    public void MoveObstacle(Handle handle, ObstacleDef def, Double2[] corners, int count = -1) {
        def = def.Sized();
        def.PointCount = Check.Count(Check.NotNull(corners, nameof(corners)), count);
        var error = new RawError();
        using (Change())
        fixed (Double2* points = corners) {
            def.Points = (double*)points;
            Check.Done(Native.wend_overlay_move_obstacle(Level.Pointer, Pointer, handle, &def,
                                                         &error), &error);
        }
    }

    /// <summary>Any obstacle can serve as a door: while it is open, it blocks nothing.</summary>
    public void SetOpen(Handle handle, bool isOpen) {
        byte open = isOpen ? (byte)1 : (byte)0;
        var error = new RawError();
        using (Change())
            Check.Done(
                Native.wend_overlay_set_open(Level.Pointer, Pointer, handle, open, &error), &error);
    }

    public Handle AddLink(LinkDef def) {
        def = def.Sized();
        var error = new RawError();
        Handle handle;
        using (Change())
            Check.Done(Native.wend_overlay_add_link(Level.Pointer, Pointer, &def, &handle, &error),
                       &error);
        return handle;
    }

    /// <summary>Gives an area and a cost to the floor within an outline of any shape.</summary>
    public Handle AddRegion(RegionDef def, Double2[] corners, int count = -1) {
        def = def.Sized();
        def.PointCount = Check.Count(Check.NotNull(corners, nameof(corners)), count);
        var error = new RawError();
        Handle handle;
        using (Change())
        fixed (Double2* points = corners) {
            def.Points = (double*)points;
            Check.Done(Native.wend_overlay_add_region(Level.Pointer, Pointer, &def, &handle,
                                                      &error), &error);
        }
        return handle;
    }

    /// <summary>Gives a region a new place, shape or price, and puts it on top.</summary>
    public void MoveRegion(Handle handle, RegionDef def, Double2[] corners, int count = -1) {
        def = def.Sized();
        def.PointCount = Check.Count(Check.NotNull(corners, nameof(corners)), count);
        var error = new RawError();
        using (Change())
        fixed (Double2* points = corners) {
            def.Points = (double*)points;
            Check.Done(Native.wend_overlay_move_region(Level.Pointer, Pointer, handle, &def,
                                                       &error), &error);
        }
    }

    /// <summary>Adds to the cost of the floor within an outline, whatever its area.</summary>
    public Handle AddInfluence(InfluenceDef def, Double2[] corners, int count = -1) {
        def = def.Sized();
        def.PointCount = Check.Count(Check.NotNull(corners, nameof(corners)), count);
        var error = new RawError();
        Handle handle;
        using (Change())
        fixed (Double2* points = corners) {
            def.Points = (double*)points;
            Check.Done(Native.wend_overlay_add_influence(Level.Pointer, Pointer, &def, &handle,
                                                         &error), &error);
        }
        return handle;
    }

    public void MoveInfluence(Handle handle, InfluenceDef def, Double2[] corners, int count = -1) {
        def = def.Sized();
        def.PointCount = Check.Count(Check.NotNull(corners, nameof(corners)), count);
        var error = new RawError();
        using (Change())
        fixed (Double2* points = corners) {
            def.Points = (double*)points;
            Check.Done(Native.wend_overlay_move_influence(Level.Pointer, Pointer, handle, &def,
                                                          &error), &error);
        }
    }

    /// <summary>False if it was removed before.</summary>
    public bool Remove(Handle handle) {
        var error = new RawError();
        using (Change()) {
            bool wasThere = Check.Found(
                Native.wend_overlay_remove(Level.Pointer, Pointer, handle, &error), &error);
            LetGoOfPiece(handle);
            return wasThere;
        }
    }

    Use Change() => new Use(this, true, Level);
}

}
