using System.Collections.Generic;

namespace Wend {

// The pieces that move.
public sealed unsafe partial class Overlay {
    readonly Dictionary<Handle, NativeObject[]> heldByPiece =
        new Dictionary<Handle, NativeObject[]>();

    /// <summary>Attaches a level that was baked whole. <paramref name="fittings"/> is an overlay
    /// of that level. Both are kept until the piece is removed.</summary>
    public Handle AddPiece(Level piece, Pose pose = default(Pose), Overlay fittings = null) {
        Check.NotNull(piece, nameof(piece)).Own(fittings);
        pose = pose.Sized();
        var error = new RawError();
        Handle handle;
        using (Change())
        using (var use = new Use(piece, false, null, fittings)) {
            var def = new PieceDef { Level = piece.Pointer, Overlay = use.OverlayPointer }.Sized();
            Check.Done(Native.wend_overlay_add_piece(Level.Pointer, Pointer, &def, &pose, &handle,
                                                     &error), &error);
            heldByPiece[handle] = new NativeObject[] { piece, fittings };
            foreach (var held in heldByPiece[handle]) held?.Hold();
        }
        return handle;
    }

    public void MovePiece(Handle piece, Pose pose) {
        pose = pose.Sized();
        var error = new RawError();
        using (Change())
            Check.Done(Native.wend_overlay_move_piece(Level.Pointer, Pointer, piece, &pose, &error),
                       &error);
    }

    /// <summary>A link on to a piece. It starts undocked.</summary>
    public Handle AddDock(DockDef def) {
        def = def.Sized();
        var error = new RawError();
        Handle handle;
        using (Change())
            Check.Done(Native.wend_overlay_add_dock(Level.Pointer, Pointer, &def, &handle, &error),
                       &error);
        return handle;
    }

    public void SetDocked(Handle dock, bool isDocked) {
        byte docked = isDocked ? (byte)1 : (byte)0;
        var error = new RawError();
        using (Change())
            Check.Done(Native.wend_overlay_set_docked(Level.Pointer, Pointer, dock, docked, &error),
                       &error);
    }

    /// <summary>From the level's coordinates to a piece's own.</summary>
    public Vec3 ToPiece(Handle piece, Vec3 point) {
        Vec3 own;
        using (new Use(this, false, Level))
            Check.Done(Native.wend_overlay_to_piece(Pointer, piece, point, &own));
        return own;
    }

    public Vec3 FromPiece(Handle piece, Vec3 own) {
        Vec3 point;
        using (new Use(this, false, Level))
            Check.Done(Native.wend_overlay_from_piece(Pointer, piece, own, &point));
        return point;
    }

    void LetGoOfPiece(Handle piece) {
        NativeObject[] all;
        if (!heldByPiece.TryGetValue(piece, out all)) return;
        heldByPiece.Remove(piece);
        foreach (var held in all) held?.LetGo();
    }

    internal override void Destroy() {
        foreach (var piece in new List<Handle>(heldByPiece.Keys)) LetGoOfPiece(piece);
        base.Destroy();
    }
}

}
