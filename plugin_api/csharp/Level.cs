using System;

namespace Wend {

/// <summary>A loaded level. Any number of threads may query it.</summary>
public sealed unsafe partial class Level : NativeObject {
    /// <summary>Decodes and validates a blob, with all of a world's tiles, on any thread. The blob
    /// is not kept.</summary>
    /// <param name="origin">The baked position that queries call (0, 0, 0).</param>
    public Level(byte[] blob, Double3 origin = default(Double3)) : this(blob, null, origin) {}

    Level(byte[] blob, long? tileRoom, Double3 origin) {
        var error = new RawError();
        void* level;
        fixed (byte* bytes = NotEmpty(blob)) {
            var count = (UIntPtr)blob.Length;
            Check.Done(tileRoom == null
                ? Native.wend_host_load_level(null, bytes, count, &origin.X, &level, &error)
                : Native.wend_host_load_world(null, bytes, count, &origin.X,
                                              (UIntPtr)tileRoom.Value, &level, &error), &error);
        }
        Pointer = level;
        var info = new LevelInfo().Sized();
        Check.Done(Native.wend_level_get_info(level, &info));
        Info = info;
    }

    public LevelInfo Info { get; }

    /// <summary>Hands over each shape of the kinds in <paramref name="def"/>. This visits the whole
    /// level, so keep the shapes between frames.</summary>
    public void Draw(DrawDef def, Action<DrawShape> draw, Overlay overlay = null) {
        Check.NotNull(draw, nameof(draw));
        using (var use = new Use(this, false, null, Own(overlay)))
        using (var callbacks = new Callbacks { Draw = draw }) {
            def = def.Sized();
            def.Draw = Callbacks.DrawPointer;
            def.User = callbacks.User;
            def.Overlay = use.OverlayPointer;
            Check.Done(Native.wend_level_draw(Pointer, &def));
            callbacks.Rethrow();
        }
    }

    static byte[] NotEmpty(byte[] blob) {
        if (Check.NotNull(blob, nameof(blob)).Length == 0)
            throw new WendException(Status.TruncatedBlob, "the blob is empty");
        return blob;
    }

    internal Overlay Own(Overlay overlay) {
        if (overlay != null && overlay.Level != this)
            throw new ArgumentException("the overlay belongs to another level", nameof(overlay));
        return overlay;
    }
}

}
