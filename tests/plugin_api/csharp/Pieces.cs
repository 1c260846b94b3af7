using Wend;
using static Expect;
using static Yard;

static class Pieces {
    // The ferry is a second yard, which the overlay keeps though it is disposed.
    public static void AWalkerBoardsAFerryAndSailsWithIt(Yard yard) {
        using (var crowd = new Crowd(yard.Level, pieces: yard.Overlay)) {
            Handle ferry;
            using (var deck = new Level(Blob))
                ferry = yard.Overlay.AddPiece(deck, new Pose { Position = new Vec3(21, 0, 0) });
            var dock = yard.Overlay.AddDock(new DockDef {
                Id = 7, From = new Vec3(19, 0, 7), ToPiece = ferry, To = new Vec3(1, 0, 7)
            });
            var aboard = yard.Overlay.FromPiece(ferry, new Vec3(4, 0, 7));
            Same(yard.Ground.FindPiece(aboard), ferry);
            Same(yard.Flight.FindPiece(Start), default(Handle));
            Same(yard.Ground.FindPath(Goal, aboard, yard.Path), Status.Unreachable);
            yard.Overlay.SetDocked(dock, true);
            Same(yard.Ground.FindPath(Goal, aboard, yard.Path), Status.Ok);
            Same(yard.Path.GetPiece(0), default(Handle));
            Same(yard.Path.GetPiece(yard.Path.Count - 1), ferry);
            Same(yard.Ground.FindPath(Start, Goal, yard.Path), Status.Ok);
            Same(yard.Path.GetPiece(yard.Path.Count - 1), default(Handle));

            var walker =
                crowd.AddAgent(new WalkerDef { Flags = WalkerFlags.HasGoal, Goal = aboard }, Goal);
            for (int i = 0; i < 100; i++) crowd.Update(0.1f);
            yard.Overlay.MovePiece(ferry, new Pose { Position = new Vec3(50, 0, 0) });
            var state = crowd.GetAgent(walker);
            Same(state.Piece, ferry);
            Within(Distance(yard.Overlay.ToPiece(ferry, state.Position), new Vec3(4, 0, 7)), 0, 0.3);
            That(yard.Overlay.Remove(ferry), "the ferry was there");
        }
    }
}
