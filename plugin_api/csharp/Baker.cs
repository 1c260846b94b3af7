using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Wend {

/// <summary>Turns geometry into a blob for <see cref="Level"/>. A transform is twelve numbers,
/// three rows of a matrix, or null for none.</summary>
public sealed unsafe partial class Baker : NativeObject {
    readonly Callbacks callbacks = new Callbacks();
    readonly List<string> warnings = new List<string>();

    /// <param name="isZUp">Recorded in the blob. Nothing is rotated.</param>
    /// <param name="threads">The default is one for each core.</param>
    /// <param name="unitMetres">The length of a level unit, which the defaults follow.</param>
    public Baker(bool isZUp = false, int threads = 0, double unitMetres = 1) {
        if (threads < 0) throw new ArgumentOutOfRangeException(nameof(threads));
        callbacks.Warning = warnings.Add;
        var def = callbacks.ForBaker(threads == 0 ? Environment.ProcessorCount : threads);
        def.UpAxis = isZUp ? 2u : 1u;
        def.UnitMetres = unitMetres;
        var error = new RawError();
        void* made;
        Check.Done(Native.wend_baker_create(&def, &made, &error), &error);
        Pointer = made;
    }

    /// <summary>What the last bake worked round in its input.</summary>
    public IReadOnlyList<string> Warnings => warnings;

    /// <summary>Bakes for fliers of these radii, and of radius 0.</summary>
    public void SetFlight(FlightDef def, params float[] radii) {
        def = def.Sized();
        def.RadiusCount = (UIntPtr)Check.Count(radii);
        var error = new RawError();
        using (Change())
        fixed (float* first = radii) {
            def.Radii = first;
            Check.Done(Native.wend_baker_set_flight(Pointer, &def, &error), &error);
        }
    }

    /// <summary>Bakes for walkers of every radius, of the def's height and of these.</summary>
    public void SetGround(GroundDef def = default(GroundDef), params float[] otherHeights) {
        def = def.Sized();
        def.OtherHeightCount = (UIntPtr)Check.Count(otherHeights);
        var error = new RawError();
        using (Change())
        fixed (float* first = otherHeights) {
            def.OtherHeights = first;
            Check.Done(Native.wend_baker_set_ground(Pointer, &def, &error), &error);
        }
    }

    /// <summary>Copies triangles. With no indices, they are the vertices in order.</summary>
    public void AddMesh(Vec3[] vertices, int[] indices, double[] transform = null,
                        uint area = 0, byte[] triangleAreas = null) {
        Check.NotNull(vertices, nameof(vertices));
        int corners = indices?.Length ?? vertices.Length;
        if (corners % 3 != 0)
            throw new ArgumentException($"{corners} corners do not make whole triangles");
        if (triangleAreas != null && triangleAreas.Length != corners / 3)
            throw new ArgumentException($"{corners / 3} triangles need as many areas");
        if (corners == 0) return;
        var error = new RawError();
        using (Change())
        fixed (Vec3* points = vertices)
        fixed (int* first = indices)
        fixed (byte* areas = triangleAreas)
        fixed (double* matrix = Checked(transform)) {
            var def = new MeshDef {
                Vertices = points, VertexCount = (UIntPtr)vertices.Length, Indices = (uint*)first,
                TriangleCount = (UIntPtr)(corners / 3), Transform = matrix, Area = area,
                TriangleAreas = areas
            }.Sized();
            Check.Done(Native.wend_baker_add_mesh(Pointer, &def, &error), &error);
        }
    }

    public void AddBox(Double3 min, Double3 max, double[] transform = null, uint area = 0) {
        var error = new RawError();
        using (Change())
        fixed (double* matrix = Checked(transform)) {
            var def = new BoxDef { Min = min, Max = max, Transform = matrix, Area = area }.Sized();
            Check.Done(Native.wend_baker_add_box(Pointer, &def, &error), &error);
        }
    }

    /// <summary>Marks playable space. Free space that no seed reaches is baked as
    /// blocked.</summary>
    public void AddSeed(Double3 point) {
        var error = new RawError();
        using (Change())
            Check.Done(Native.wend_baker_add_seed(Pointer, &point.X, &error), &error);
    }

    public void AddLink(LinkDef def) {
        def = def.Sized();
        var error = new RawError();
        using (Change())
            Check.Done(Native.wend_baker_add_link(Pointer, &def, &error), &error);
    }

    /// <summary>Ground that costs more to cross.</summary>
    public void AddRegion(RegionDef def, Double2[] corners) {
        def = def.Sized();
        def.PointCount = Check.Count(Check.NotNull(corners, nameof(corners)));
        var error = new RawError();
        using (Change())
        fixed (Double2* points = corners) {
            def.Points = (double*)points;
            Check.Done(Native.wend_baker_add_region(Pointer, &def, &error), &error);
        }
    }

    /// <summary>A route graph. <paramref name="edges"/> has two indices for each.</summary>
    public void AddGraph(GraphDef def, Double3[] points = null, int[] edges = null) {
        if (Check.Count(edges) % 2 != 0)
            throw new ArgumentException("an edge has two ends", nameof(edges));
        def = def.Sized();
        def.PointCount = (UIntPtr)Check.Count(points);
        def.EdgeCount = (UIntPtr)(Check.Count(edges) / 2);
        var error = new RawError();
        using (Change())
        fixed (Double3* firstPoint = points)
        fixed (int* firstEdge = edges) {
            def.Points = (double*)firstPoint;
            def.Edges = (uint*)firstEdge;
            Check.Done(Native.wend_baker_add_graph(Pointer, &def, &error), &error);
        }
    }

    /// <summary>Copies a level that was baked for fliers, and returns its id for
    /// placements.</summary>
    public uint AddPrefab(byte[] blob) {
        uint id;
        var error = new RawError();
        using (Change())
        fixed (byte* bytes = Check.NotNull(blob, nameof(blob))) {
            var def = new PrefabDef { Blob = bytes, BlobBytes = (UIntPtr)blob.Length }.Sized();
            Check.Done(Native.wend_baker_add_prefab(Pointer, &def, &id, &error), &error);
        }
        return id;
    }

    public void PlacePrefab(PlacementDef def, double[] transform) {
        def = def.Sized();
        var error = new RawError();
        using (Change())
        fixed (double* matrix = Checked(transform)) {
            def.Transform = matrix;
            Check.Done(Native.wend_baker_place_prefab(Pointer, &def, &error), &error);
        }
    }

    /// <summary>Bakes all that was added. <paramref name="progress"/> is told a stage and the
    /// fraction of it that is done, and returns false to cancel.</summary>
    public byte[] Bake(Func<string, float, bool> progress = null) {
        return Run(progress, (bytes, count, error) =>
            Native.wend_baker_bake(Pointer, bytes, count, error));
    }

    /// <summary>Converts a blob of release 1 that has flight data, which
    /// <see cref="Level"/> refuses. Any other blob comes back the same.</summary>
    public byte[] Migrate(byte[] oldBlob, Func<string, float, bool> progress = null) {
        if (oldBlob == null) throw new ArgumentNullException(nameof(oldBlob));
        // A blob that needs no change comes back as the same pointer.
        fixed (byte* pinned = oldBlob) {
            byte* old = pinned;
            return Run(progress, (bytes, count, error) => Native.wend_baker_migrate(
                Pointer, old, (UIntPtr)oldBlob.Length, bytes, count, error));
        }
    }

    delegate Status BakeCall(void** bytes, UIntPtr* count, RawError* error);

    byte[] Run(Func<string, float, bool> progress, BakeCall bake) {
        using (Change()) {
            warnings.Clear();
            callbacks.Progress = progress;
            var error = new RawError();
            void* bytes;
            UIntPtr count;
            var status = bake(&bytes, &count, &error);
            callbacks.Progress = null;
            callbacks.Rethrow();
            Check.Done(status, &error);
            var blob = new byte[count.ToUInt64()];
            Marshal.Copy((IntPtr)bytes, blob, 0, blob.Length);
            return blob;
        }
    }

    internal override void Destroy() {
        if (Pointer != null) Native.wend_baker_destroy(Pointer);
        callbacks.Dispose();
    }

    static double[] Checked(double[] transform) {
        if (transform != null && transform.Length != 12)
            throw new ArgumentException($"a transform has 12 numbers, not {transform.Length}");
        return transform;
    }

    Use Change() => new Use(this, true);
}

}
