using System;
using System.Text;

namespace Wend {

// Turns failures into exceptions. Nothing here allocates unless it throws.
static unsafe class Check {
    static volatile bool hasLibrary;

    public static void Library() {
        if (hasLibrary) return;
        var error = new RawError();
        void* table;
        try {
            Done(Native.wend_get_api(Native.ApiVersion, &table, &error), &error);
        } catch (EntryPointNotFoundException cause) {
            throw new WendException(
                Status.UnsupportedVersion,
                $"the library called {Native.LibraryName} is not Wend's", cause);
        } catch (Exception cause) when (cause is DllNotFoundException ||
                                        cause is BadImageFormatException) {
            throw new WendException(
                Status.IoError,
                $"cannot load the native library {Native.LibraryName}, or one that it needs; put " +
                "a build for this system and CPU beside the game, or among its plugins", cause);
        }
        hasLibrary = true;
    }

    // For calls that only succeed or fail.
    public static void Done(Status status, RawError* error = null) {
        if (status == Status.Ok) return;
        string message = error == null ? "" : Text((byte*)&error->Message);
        throw new WendException(status, message.Length > 0 ? message : Explain(status));
    }

    // For queries, which return what a correct program can meet in play.
    public static Status Outcome(Status status) {
        bool isMistake = status == Status.BadArgument || status == Status.BadRadius ||
                         status == Status.BadHeight || status == Status.NotBaked;
        if (isMistake) throw new WendException(status, Explain(status));
        return status;
    }

    // For calls to which a stale handle is routine.
    public static bool Found(Status status, RawError* error = null) {
        if (status != Status.NotFound) Done(status, error);
        return status == Status.Ok;
    }

    public static T NotNull<T>(T value, string name) where T : class {
        if (value == null) throw new ArgumentNullException(name);
        return value;
    }

    // How many of an optional array's items to use. A negative count means all.
    public static uint Count(Array items, int count = -1) {
        int length = items?.Length ?? 0;
        if (count > length)
            throw new ArgumentException($"the array holds {length} items, not {count}");
        return (uint)(count < 0 ? length : count);
    }

    public static string Text(byte* utf8) {
        int length = 0;
        while (utf8[length] != 0) length++;
        return Encoding.UTF8.GetString(utf8, length);
    }

    static string Explain(Status status) {
        switch (status) {
        case Status.BadArgument: return "an argument or an option is out of range or not finite";
        case Status.BadRadius: return "the radius is negative, or larger than any that was baked";
        case Status.BadStart: return "the position is not finite, or the agent does not fit there";
        case Status.BadHeight: return "the height is negative, or above any that was baked";
        case Status.NotBaked: return "the level was not baked for this kind of agent or method";
        case Status.NotFound: return "the handle names nothing; it may have been removed";
        default: return "the call failed";
        }
    }
}

}
