using System;
using System.Linq;
using System.Reflection;
using Wend;
using static Expect;

// Unity's rules for native calls from a Burst job, checked on the compiled binding.
static class Burst {
    static readonly MethodInfo[] Calls =
        typeof(Native).GetMethods(BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static);

    static bool IsImport(MethodInfo call) => (call.Attributes & MethodAttributes.PinvokeImpl) != 0;

    static Type[] Types(MethodInfo call) =>
        call.GetParameters().Select(each => each.ParameterType).Concat(new[] { call.ReturnType })
            .ToArray();

    static bool CanCross(Type type) =>
        type == typeof(void) || type.IsPointer || type.IsEnum ||
        (type.IsPrimitive && type != typeof(bool) && type != typeof(char));

    public static void NoImportPassesAStruct(Yard yard) {
        That(!CanCross(typeof(Vec3)) && !CanCross(typeof(Handle)), "the check sees a struct");
        That(Calls.Count(IsImport) > 90, "the check sees the imports");
        foreach (var call in Calls.Where(IsImport))
            That(Types(call).All(CanCross), $"Burst can call {call.Name}");
    }

    public static void TheOtherCallsHaveAnImportAndNoManagedState(Yard yard) {
        That(typeof(Native).TypeInitializer == null, "Native has no static constructor");
        foreach (var call in Calls.Where(each => !IsImport(each))) {
            That(IsImport(typeof(Native).GetMethod(call.Name + "_by_ref")), $"{call.Name} has one");
            That(Types(call).All(type => type.IsValueType || type.IsPointer),
                 $"{call.Name} takes no object");
        }
    }
}
