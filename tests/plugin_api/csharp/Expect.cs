using System;
using Wend;

static class Expect {
    public static void That(bool holds, string what) {
        if (!holds) throw new InvalidOperationException("expected that " + what);
    }

    public static void Same<T>(T found, T wanted) {
        That(Equals(found, wanted), $"{found} is {wanted}");
    }

    public static void Within(double found, double least, double most) {
        That(found >= least && found <= most, $"{found} is from {least} to {most}");
    }

    public static double Distance(Vec3 a, Vec3 b) {
        double x = a.X - b.X, y = a.Y - b.Y, z = a.Z - b.Z;
        return Math.Sqrt(x * x + y * y + z * z);
    }

    public static void Throws<T>(string words, Action action) where T : Exception {
        try {
            action();
        } catch (T caught) {
            That(caught.Message.Contains(words), $"'{caught.Message}' has '{words}'");
            return;
        }
        That(false, $"a {typeof(T).Name} would say '{words}'");
    }
}
