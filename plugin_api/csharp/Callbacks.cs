using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;

namespace Wend {

// IL2CPP lets C call only static methods that have an attribute of this name.
[AttributeUsage(AttributeTargets.Method)]
sealed class MonoPInvokeCallbackAttribute : Attribute {
    public MonoPInvokeCallbackAttribute(Type type) {}
}

// Lets C call the game's code. An exception must not unwind through C, so it waits for `Rethrow`.
sealed unsafe class Callbacks : IDisposable {
    // These fields keep the delegates from the collector.
    static readonly Native.DrawFn draw = OnDraw;
    static readonly Native.WarningFn warning = OnWarning;
    static readonly Native.ProgressFn progress = OnProgress;
    static readonly Native.ParallelForFn parallelFor = OnParallelFor;

    public static void* DrawPointer => (void*)Marshal.GetFunctionPointerForDelegate(draw);

    public Action<DrawShape> Draw;
    public Action<string> Warning;
    public Func<string, float, bool> Progress;
    int workers;
    GCHandle self;
    ExceptionDispatchInfo failure;

    public Callbacks() {
        self = GCHandle.Alloc(this);
    }

    public void* User => (void*)GCHandle.ToIntPtr(self);

    public void Dispose() => self.Free();

    public Jobs JobsOf(int threads) {
        workers = threads;
        return new Jobs {
            ParallelFor = (void*)Marshal.GetFunctionPointerForDelegate(parallelFor),
            User = User, WorkerCount = (UIntPtr)threads
        };
    }

    public BakerDef ForBaker(int threads) {
        return new BakerDef {
            Warning = (void*)Marshal.GetFunctionPointerForDelegate(warning),
            Progress = (void*)Marshal.GetFunctionPointerForDelegate(progress),
            ProgressUser = User,
            Jobs = JobsOf(threads)
        }.Sized();
    }

    public void Rethrow() {
        var caught = failure;
        failure = null;
        caught?.Throw();
    }

    static Callbacks From(void* user) => (Callbacks)GCHandle.FromIntPtr((IntPtr)user).Target;

    [MonoPInvokeCallback(typeof(Native.DrawFn))]
    static void OnDraw(DrawShape* shape, void* user) {
        var target = From(user);
        try {
            if (target.failure == null) target.Draw(*shape);
        } catch (Exception caught) {
            target.failure = ExceptionDispatchInfo.Capture(caught);
        }
    }

    [MonoPInvokeCallback(typeof(Native.WarningFn))]
    static void OnWarning(byte* message, void* user) => From(user).Warning(Check.Text(message));

    [MonoPInvokeCallback(typeof(Native.ProgressFn))]
    static byte OnProgress(byte* stage, float fraction, void* user) {
        var target = From(user);
        try {
            if (target.failure != null) return 0;
            if (target.Progress == null || target.Progress(Check.Text(stage), fraction)) return 1;
        } catch (Exception caught) {
            target.failure = ExceptionDispatchInfo.Capture(caught);
        }
        return 0;
    }

    [MonoPInvokeCallback(typeof(Native.ParallelForFn))]
    static void OnParallelFor(void* run, void* task, uint count, void* user) {
        var runItem = Marshal.GetDelegateForFunctionPointer<Native.TaskFn>((IntPtr)run);
        var shared = (IntPtr)task;
        long taken = -1;
        Parallel.For(0, From(user).workers, worker => {
            for (long item; (item = Interlocked.Increment(ref taken)) < count;)
                runItem((uint)item, (uint)worker, (void*)shared);
        });
    }
}

}
