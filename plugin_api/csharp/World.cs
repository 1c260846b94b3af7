using System;

namespace Wend {

// The tiles of a level that was baked as a world.
public sealed unsafe partial class Level {
    /// <summary>How many of a blob's first bytes <see cref="IndexSize"/> needs.</summary>
    public const int HeadBytes = Native.BlobHeadBytes;

    readonly object streaming = new object();

    /// <summary>The length of a world's index, which is the start of its blob.</summary>
    public static long IndexSize(byte[] head) {
        Check.Library();
        ulong size;
        var error = new RawError();
        fixed (byte* bytes = NotEmpty(head))
            Check.Done(Native.wend_world_index_size(bytes, (UIntPtr)head.Length, &size, &error),
                       &error);
        return checked((long)size);
    }

    /// <summary>Loads a world's index and no tile, with that many bytes of room for those.</summary>
    public static Level OpenWorld(byte[] index, long tileRoom, Double3 origin = default(Double3)) {
        if (tileRoom < 0) throw new ArgumentOutOfRangeException(nameof(tileRoom));
        return new Level(index, tileRoom, origin);
    }

    public WorldInfo GetWorldInfo() {
        var info = new WorldInfo().Sized();
        lock (streaming)
            using (new Use(this, false)) Check.Done(Native.wend_world_get_info(Pointer, &info));
        return info;
    }

    public TileInfo GetTile(uint tile) {
        var info = new TileInfo().Sized();
        using (new Use(this, false)) Check.Done(Native.wend_world_get_tile(Pointer, tile, &info));
        return info;
    }

    /// <summary>Lists the tiles that geometry within a box is baked into. Returns how many there
    /// are, even if <paramref name="tiles"/> holds fewer.</summary>
    public int FindTiles(Vec3 min, Vec3 max, uint[] tiles) {
        uint count;
        using (new Use(this, false))
        fixed (uint* numbers = tiles)
            Check.Done(Native.wend_world_find_tiles_by_ref(Pointer, &min, &max, numbers,
                                                           Check.Count(tiles), &count));
        return (int)count;
    }

    /// <summary>Joins a tile in place of any that was there, while other threads may query. The
    /// blob is a part of the world's, or what <see cref="Baker.BakeTile"/> gave.</summary>
    /// <param name="count">How many of its bytes to use. The default is all.</param>
    public void LoadTile(byte[] blob, int count = -1) {
        var error = new RawError();
        lock (streaming)
            using (new Use(this, false))
            fixed (byte* bytes = NotEmpty(blob))
                Check.Done(Native.wend_host_load_tile(null, Pointer, bytes,
                                                      (UIntPtr)Check.Count(blob, count), &error),
                           &error);
    }

    public void UnloadTile(uint tile) {
        lock (streaming)
            using (new Use(this, false)) Check.Done(Native.wend_world_unload_tile(Pointer, tile));
    }

    /// <summary>Frees the room of tiles that were unloaded or replaced. This changes the level, so
    /// no other call may be using it, though a search may be paused.</summary>
    public void Reclaim() {
        lock (streaming)
            using (new Use(this, true)) Native.wend_world_reclaim(Pointer);
    }

    /// <summary>Chooses the next step toward having the tiles round some points, and then the named
    /// ones. Ok: load <paramref name="tile"/>. Pending: others were unloaded for it, so reclaim
    /// and ask again. NotFound: all are loaded. OutOfMemory: the rest do not fit.</summary>
    public Status NextTile(Vec3[] points, float reach, out uint tile, uint[] tiles = null,
                           int pointCount = -1, int tileCount = -1) {
        uint next = 0;
        Status status;
        lock (streaming)
            using (new Use(this, false))
            fixed (Vec3* firstPoint = points)
            fixed (uint* firstTile = tiles) {
                var def = new ResidencyDef {
                    Points = firstPoint, PointCount = Check.Count(points, pointCount),
                    Tiles = firstTile, TileCount = Check.Count(tiles, tileCount), Reach = reach
                }.Sized();
                status = Native.wend_world_next_tile(Pointer, &def, &next);
            }
        tile = next;
        return Check.Outcome(status);
    }
}

// The same of a bake.
public sealed unsafe partial class Baker {
    /// <summary>Makes the bakes that follow give a world of tiles.</summary>
    public void SetWorld(WorldDef def, params DetailDef[] details) => SetWorld(def, null, details);

    /// <summary>Bakes tiles for a world that is loaded, which gives the tile size, the largest
    /// radius, the bounds and the voxel size.</summary>
    public void SetWorld(Level level, params DetailDef[] details) {
        SetWorld(new WorldDef(), Check.NotNull(level, nameof(level)), details);
    }

    /// <summary>Empty ones too. They are numbered from 0.</summary>
    public uint CountTiles() {
        uint count;
        var error = new RawError();
        using (Change()) Check.Done(Native.wend_baker_count_tiles(Pointer, &count, &error), &error);
        return count;
    }

    /// <summary>For a build farm, or for <see cref="Level.LoadTile"/>.</summary>
    public byte[] BakeTile(uint tile, Func<string, float, bool> progress = null) {
        return Run(progress, (bytes, count, error) =>
            Native.wend_baker_bake_tile(Pointer, tile, bytes, count, error));
    }

    /// <summary>Copies a tile that was baked before, or all those of a world's blob. A bake keeps
    /// each one whose input is still the same.</summary>
    public void AddTiles(byte[] blob) {
        var error = new RawError();
        using (Change())
        fixed (byte* bytes = Check.NotNull(blob, nameof(blob)))
            Check.Done(Native.wend_baker_add_tiles(Pointer, bytes, (UIntPtr)blob.Length, &error),
                       &error);
    }

    /// <summary>Of the last bake: the tiles in its blob, and those that it had to bake.</summary>
    public void GetTileCounts(out uint tiles, out uint baked) {
        using (Change())
        fixed (uint* first = &tiles, second = &baked)
            Native.wend_baker_get_tile_counts(Pointer, first, second);
    }

    void SetWorld(WorldDef def, Level level, DetailDef[] details) {
        def = def.Sized();
        def.DetailCount = Check.Count(details);
        var error = new RawError();
        using (new Use(this, true, level))
        fixed (DetailDef* first = details) {
            def.Details = first;
            def.Level = level == null ? null : level.Pointer;
            Check.Done(Native.wend_baker_set_world(Pointer, &def, &error), &error);
        }
    }
}

}
