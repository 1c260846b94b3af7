using System;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Wend;

// Prints the layouts that this runtime chose, as assertions for the C compiler.
static class Layout {
    public static void Print() {
        Console.WriteLine("#include <wend/plugin.h>");
        foreach (var type in typeof(Vec3).Assembly.GetExportedTypes().Where(IsCStruct)) {
            // Only a struct that needs no conversion can be pinned, and passed to C by address.
            GCHandle.Alloc(Array.CreateInstance(type, 1), GCHandleType.Pinned).Free();
            string name = "wend_" + Snake(Regex.Replace(type.Name, "^Raw|^Draw(?=Shape)", ""));
            Assert($"sizeof({name})", Marshal.SizeOf(type));
            foreach (var field in type.GetFields()) {
                string member = Snake(field.Name);
                Assert($"offsetof({name}, {member})", (int)Marshal.OffsetOf(type, field.Name));
                Assert($"sizeof((({name}*)0)->{member})", SizeOf(field.FieldType));
            }
        }
    }

    static bool IsCStruct(Type type) {
        return type.IsValueType && !type.IsEnum && !type.IsNested &&
               !Regex.IsMatch(type.Name, "^(Byte|Uint|Float|Double|Vec3)[0-9]+$");
    }

    static int SizeOf(Type type) {
        if (type.IsPointer) return IntPtr.Size;
        return Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);
    }

    static string Snake(string name) {
        return Regex.Replace(name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();
    }

    static void Assert(string expression, int value) {
        Console.WriteLine($"_Static_assert({expression} == {value}, \"C# differs\");");
    }
}
