using System;

namespace Wend {

/// <summary>The corners of a path, both ends included. Make one and reuse it.</summary>
public sealed unsafe class PathBuffer {
    internal Vec3[] Points = {};
    internal PointDetail[] Details = {};
    internal Handle[] Pieces = {};

    public PathBuffer(int capacity = 256) {
        Capacity = capacity;
    }

    /// <summary>Room for points. Setting it allocates, and empties the path.</summary>
    public int Capacity {
        get { return Points.Length; }
        set {
            if (value < 1) throw new ArgumentOutOfRangeException(nameof(value), "needs a point");
            Count = 0;
            Details = new PointDetail[value];
            Pieces = new Handle[value];
            Points = new Vec3[value];
        }
    }

    /// <summary>0 unless the last query gave Ok, Partial or NotLoaded.</summary>
    public int Count { get; private set; }

    /// <summary>After OutOfPoints, the capacity that would do.</summary>
    public int NeededCapacity { get; private set; }

    /// <summary>After NotLoaded, the first <see cref="TileCount"/> are the next tiles on the route
    /// that are not loaded, and the points are the way to the first.</summary>
    public uint[] Tiles { get; } = new uint[64];

    public int TileCount { get; private set; }

    public float Length { get; private set; }
    public PathFlags Flags { get; private set; }

    /// <summary>Of a path that was found: its length, as areas, links and volumes price
    /// it.</summary>
    public float Cost { get; private set; }

    /// <summary>Work units spent so far, over all slices.</summary>
    public uint Work { get; private set; }

    public Vec3 this[int index] => Points[Checked(index)];

    /// <summary>The layer and link of a ground path's point.</summary>
    public PointDetail GetDetail(int index) => Details[Checked(index)];

    /// <summary>The piece that a point is on or in, or the default for the main level.</summary>
    public Handle GetPiece(int index) => Pieces[Checked(index)];

    /// <summary>Starts a route that the game draws itself.</summary>
    public void Clear() => Close(Status.Ok, new RawPath());

    /// <param name="link">The id of the link that leads to the next point, or 0 to walk.</param>
    public void Add(Vec3 point, uint link = 0) {
        if (Count == Capacity) throw TooShort(Count + 1);
        Details[Count] = new PointDetail { Link = link };
        Pieces[Count] = default(Handle);
        Points[Count++] = point;
    }

    internal RawPath AsInput(Vec3* points, PointDetail* details) {
        return new RawPath {
            PointCapacity = (uint)Capacity, PointCount = (uint)Count, Points = points,
            Details = details, Length = Length, Cost = Cost, Flags = Flags
        }.Sized();
    }

    // Some paths write no details or pieces, so those of an earlier path must go.
    internal RawPath Open(Vec3* points, PointDetail* details, Handle* pieces, uint* tiles = null) {
        Array.Clear(Pieces, 0, Count);
        Array.Clear(Details, 0, Count);
        Clear();
        var raw = AsInput(points, details);
        raw.Pieces = pieces;
        raw.Tiles = tiles;
        raw.TileCapacity = tiles == null ? 0 : (uint)Tiles.Length;
        return raw;
    }

    internal Status Close(Status status, RawPath raw) {
        bool stopsForTile = status == Status.NotLoaded;
        bool hasPoints = status == Status.Ok || status == Status.Partial || stopsForTile;
        Count = hasPoints ? (int)raw.PointCount : 0;
        TileCount = stopsForTile ? (int)raw.TileCount : 0;
        Length = raw.Length;
        Cost = raw.Cost;
        Flags = raw.Flags;
        Work = raw.Work;
        if (status != Status.OutOfPoints) return Check.Outcome(status);
        Array.Clear(Details, 0, Capacity);
        Array.Clear(Pieces, 0, Capacity);
        throw TooShort((int)raw.PointCount);
    }

    internal static void CheckDistinct(PathBuffer path, PathBuffer smooth) {
        if (Check.NotNull(path, nameof(path)) == Check.NotNull(smooth, nameof(smooth)))
            throw new ArgumentException("the result needs a buffer of its own", nameof(smooth));
    }

    WendException TooShort(int needed) {
        NeededCapacity = needed;
        return new WendException(
            Status.OutOfPoints, $"the path needs {needed} points; its buffer holds {Capacity}");
    }

    int Checked(int index) {
        if ((uint)index >= (uint)Count) throw new ArgumentOutOfRangeException(nameof(index));
        return index;
    }
}

}
