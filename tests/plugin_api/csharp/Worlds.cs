using System;
using System.Linq;
using Wend;
using static Expect;
using static Yard;

static class Worlds {
    static Baker Tiled() {
        var baker = Build(2);
        baker.SetWorld(new WorldDef { TileSize = 8, MaxRadius = 1 });
        return baker;
    }

    static readonly byte[] World = BakeWorld();

    static byte[] BakeWorld() {
        using (var baker = Tiled()) return baker.Bake();
    }

    static byte[] Read(long offset, long count) {
        var part = new byte[count];
        Array.Copy(World, offset, part, 0, count);
        return part;
    }

    static void Load(Level level, uint tile) {
        TileInfo info = level.GetTile(tile);
        level.LoadTile(Read((long)info.BlobOffset, (long)info.BlobBytes));
    }

    static Level Open(long room) {
        return Level.OpenWorld(Read(0, Level.IndexSize(Read(0, Level.HeadBytes))), room);
    }

    public static void AWorldLoadsAsALevelDoes(Yard yard) {
        yard.Ground.FindPath(Start, Goal, yard.Smooth);
        using (var level = new Level(World))
        using (var ground = new GroundQuery(level))
        using (var flight = new FlightQuery(level)) {
            Same(level.GetWorldInfo().TileSize, 8f);
            Same(flight.FindPath(Start, Goal, yard.Path), Status.Ok);
            Same(ground.FindPath(Start, Goal, yard.Path), Status.Ok);
            Within(yard.Path.Length / yard.Smooth.Length, 0.995, 1.005);
        }
        Same(yard.Level.GetWorldInfo().TileCount, 1u);
    }

    public static void APathNamesTheTilesThatItLacks(Yard yard) {
        yard.Ground.FindPath(Start, Goal, yard.Smooth);
        using (var level = Open(1 << 20))
        using (var ground = new GroundQuery(level)) {
            uint tile;
            while (level.NextTile(new[] { Start }, 0, out tile) == Status.Ok) Load(level, tile);
            Status status = ground.FindPath(Start, Goal, yard.Path);
            Same(status, Status.NotLoaded);
            That(yard.Path.Count >= 2 && yard.Path[0].X == Start.X, "it has the way so far");
            for (int waits = 0; status == Status.NotLoaded && waits < 20; waits++) {
                That(yard.Path.TileCount > 0, "it names a tile");
                Same(level.GetTile(yard.Path.Tiles[0]).State, TileState.Unloaded);
                Load(level, yard.Path.Tiles[0]);
                status = ground.Resume(yard.Path);
            }
            Same(status, Status.Ok);
            Same(yard.Path.TileCount, 0);
            Within(yard.Path.Length / yard.Smooth.Length, 0.995, 1.005);

            for (tile = 0; tile < level.GetWorldInfo().TileCount; tile++) level.UnloadTile(tile);
            level.Reclaim();
            Same(level.GetWorldInfo().UsedTileRoom, 0ul);
        }
    }

    public static void ATileIsBakedAgainInPlay(Yard yard) {
        Vec3 min = new Vec3(9, 0, 14), max = new Vec3(11, 3, 21);
        using (var level = Open(1 << 22))
        using (var ground = new GroundQuery(level))
        using (var baker = Build()) {
            uint tile;
            while (level.NextTile(new[] { Start }, 99, out tile) == Status.Ok) Load(level, tile);
            Same(ground.Reachable(Start, Goal), Status.Ok);
            baker.SetWorld(level);
            baker.AddBox(min, max);
            var tiles = new uint[level.FindTiles(min, max, null)];
            level.FindTiles(min, max, tiles);
            foreach (uint changed in tiles) level.LoadTile(baker.BakeTile(changed));
            Same(ground.Reachable(Start, Goal), Status.Unreachable);
        }
    }

    public static void TilesThatWereBakedApartMakeTheSameWorld(Yard yard) {
        using (Baker farm = Tiled(), baker = Tiled()) {
            for (uint tile = 0; tile < farm.CountTiles(); tile++)
                baker.AddTiles(farm.BakeTile(tile));
            That(baker.Bake().SequenceEqual(World), "the bytes are the same");
            uint tiles, baked;
            baker.GetTileCounts(out tiles, out baked);
            That(tiles > 0 && baked == 0, $"{baked} of {tiles} were baked again");
        }
    }

    public static void MistakesWithTilesThrow(Yard yard) {
        using (var level = Open(64)) {
            Throws<WendException>("no such gap", () => Load(level, 0));
            Throws<WendException>("not a tile", () => level.LoadTile(Blob));
            Throws<WendException>("out of range", () => level.GetTile(uint.MaxValue));
            Throws<InvalidOperationException>("another call", () => level.Draw(
                new DrawDef { Kinds = DrawKinds.Tiles }, shape => level.Reclaim()));
        }
        Throws<WendException>("not baked in tiles", () => yard.Level.LoadTile(Blob));
    }
}
