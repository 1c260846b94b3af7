using System;

namespace Wend {

/// <summary>A query, a squad or a crowd: it belongs to one level, and to one thread at a
/// time.</summary>
public abstract class LevelUser : NativeObject {
    Overlay overlay, updatedWith, ridden;

    /// <summary>Prices and closes areas.</summary>
    public Filter Filter;

    internal LevelUser(Level level) {
        Level = Check.NotNull(level, nameof(level));
    }

    public Level Level { get; }

    /// <summary>The changes to heed, or null for the level as it was baked.</summary>
    public Overlay Overlay {
        get { return overlay; }
        set { overlay = Level.Own(value); }
    }

    internal Use Read() => new Use(this, false, Level, ridden);
    internal Use Change() => new Use(this, true, Level, ridden);
    internal Use ChangeWithOverlay() => new Use(this, true, Level, overlay ?? ridden);

    // Every call on a squad or a crowd reads the overlay whose pieces it rides.
    internal void Ride(Overlay pieces) {
        Overlay = ridden = Level.Own(pieces);
    }

    // Squads and crowds know an overlay by its address, so no new one may get that of their last.
    internal void HoldUntilNextUpdate(Overlay used) {
        if (used == updatedWith) return;
        used?.Hold();
        updatedWith?.LetGo();
        updatedWith = used;
    }

    internal override void Destroy() {
        HoldUntilNextUpdate(null);
        base.Destroy();
    }
}

/// <summary>What flight and ground queries share: a search that can pause.</summary>
public abstract class Query : LevelUser {
    bool canResume;
    Overlay searchOverlay;

    internal Query(Level level) : base(level) {}

    /// <summary>Continues a search that gave Pending or NotLoaded, or found its buffer too short,
    /// for about <paramref name="workSlice"/> units or else to its end. If its overlay has changed,
    /// a flight search goes on and a ground search gives StaleLevel.</summary>
    public unsafe Status Resume(PathBuffer path, uint workSlice = 0) {
        Check.NotNull(path, nameof(path));
        using (var use = new Use(this, true, Level, searchOverlay)) {
            if (!canResume) throw new InvalidOperationException("no search is paused");
            fixed (Vec3* points = path.Points)
            fixed (PointDetail* details = path.Details)
            fixed (Handle* pieces = path.Pieces)
            fixed (uint* tiles = path.Tiles) {
                var raw = path.Open(points, details, pieces, tiles);
                return EndSlice(use, ResumeSearch(workSlice, &raw), path, raw);
            }
        }
    }

    internal abstract unsafe Status ResumeSearch(uint workSlice, RawPath* path);

    internal void Abandon() {
        canResume = false;
        searchOverlay = null;
    }

    internal Status EndSlice(Use use, Status status, PathBuffer path, RawPath raw) {
        canResume =
            status == Status.Pending || status == Status.OutOfPoints || status == Status.NotLoaded;
        searchOverlay = canResume ? use.Overlay : null;
        return path.Close(status, raw);
    }
}

}
