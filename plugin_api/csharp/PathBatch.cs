using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Wend {

// Holds the arguments of a batch of path queries still, for the length of one call.
sealed unsafe class PathBatch : IDisposable {
    readonly List<GCHandle> pins = new List<GCHandle>();
    readonly List<Use> uses = new List<Use>();
    readonly Callbacks callbacks = new Callbacks();
    PathBuffer[] buffers;
    Status[] statuses;

    public Batch* Raw;
    public RawPath* Paths;
    public void** Contexts;

    // The caller has entered `leader`.
    public void Open(Query leader, Query[] helpers, Vec3[] starts, Vec3[] goals,
                     PathBuffer[] paths, Status[] results) {
        int count = Check.NotNull(starts, nameof(starts)).Length;
        Check.Count(goals, count);
        Check.Count(paths, count);
        Check.Count(results, count);
        buffers = new PathBuffer[count];
        statuses = results;
        var seen = new HashSet<PathBuffer>();
        for (int i = 0; i < count; i++)
            if (!seen.Add(buffers[i] = Check.NotNull(paths[i], nameof(paths))))
                throw new ArgumentException("each path needs a buffer of its own", nameof(paths));

        Contexts = (void**)Pin(new IntPtr[Check.NotNull(helpers, nameof(helpers)).Length + 1]);
        for (int i = 0; i <= helpers.Length; i++) {
            var worker = i == 0 ? leader : Check.NotNull(helpers[i - 1], nameof(helpers));
            if (i > 0) uses.Add(new Use(worker, true));
            worker.Abandon();
            Contexts[i] = worker.Pointer;
        }
        Paths = (RawPath*)Pin(new RawPath[count]);
        for (int i = 0; i < count; i++) {
            var path = buffers[i];
            Paths[i] = path.Open((Vec3*)Pin(path.Points), (PointDetail*)Pin(path.Details),
                                 (Handle*)Pin(path.Pieces), (uint*)Pin(path.Tiles));
        }
        Raw = (Batch*)Pin(new[] { new Batch {
            Count = (uint)count, Starts = (Vec3*)Pin(starts), Goals = (Vec3*)Pin(goals),
            Statuses = (Status*)Pin(new uint[count]),
            Jobs = (Jobs*)Pin(new[] { callbacks.JobsOf(helpers.Length + 1) })
        }.Sized() });
    }

    // Every path is filled before the first mistake is thrown.
    public void Close(Status status, RawError* error) {
        Check.Done(status, error);
        WendException first = null;
        for (int i = 0; i < buffers.Length; i++) {
            try {
                buffers[i].Close(statuses[i] = Raw->Statuses[i], Paths[i]);
            } catch (WendException caught) {
                first = first ?? caught;
            }
        }
        if (first != null) throw first;
    }

    public void Dispose() {
        foreach (var pin in pins) pin.Free();
        foreach (var use in uses) use.Dispose();
        callbacks.Dispose();
    }

    void* Pin(Array items) {
        pins.Add(GCHandle.Alloc(items, GCHandleType.Pinned));
        return (void*)pins[pins.Count - 1].AddrOfPinnedObject();
    }
}

}
