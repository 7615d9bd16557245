// Runs each public static method of each class whose name ends in Tests, or in the fourth argument.
// No test framework comes with both Mono and an SDK that has no package feed.
using System;
using System.Linq;
using System.Reflection;
using Groundwork;

static class Runner
{
    /// <summary>tests/golden.</summary>
    public static string GoldenFolder { get; private set; }

    /// <summary>The layouts that tools/generate.mjs got from the C compiler.</summary>
    public static string LayoutsFile { get; private set; }

    /// <summary>The calls that scripts/trace.sh recorded.</summary>
    public static string TraceFile { get; private set; }

    static int Main(string[] arguments)
    {
        GoldenFolder = arguments[0];
        LayoutsFile = arguments[1];
        TraceFile = arguments[2];
        string suffix = arguments.ElementAtOrDefault(3) ?? "Tests";
        MethodInfo[] tests = typeof(Runner).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith(suffix))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .ToArray();
        int failed = tests.Count(test => !Passes(test));
        Console.WriteLine($"{tests.Length - failed} passed, {failed} failed");
        return failed == 0 && tests.Length > 0 ? 0 : 1;
    }

    static bool Passes(MethodInfo test)
    {
        try
        {
            test.Invoke(null, null);
            return true;
        }
        catch (TargetInvocationException failure)
        {
            Console.WriteLine($"FAILED {test.DeclaringType.Name}.{test.Name}: {failure.InnerException}");
            return false;
        }
    }
}

static class Expect
{
    public static void That(bool holds, string what)
    {
        if (!holds)
        {
            throw new Exception($"expected {what}");
        }
    }

    public static void Equal<T>(T expected, T found, string what = "") =>
        That(Equals(expected, found), $"{what} {expected}, found {found}");

    public static void Near(float expected, float found, float within = 1e-4f) =>
        That(Math.Abs(expected - found) <= within, $"{expected} within {within}, found {found}");

    public static void Near(Vec3 expected, Vec3 found, float within = 1e-4f) =>
        That((expected - found).Length <= within, $"{expected} within {within}, found {found}");

    public static void SameFields<T>(T expected, T found)
    {
        foreach (FieldInfo field in typeof(T).GetFields())
        {
            Equal(field.GetValue(expected), field.GetValue(found), field.Name);
        }
    }

    public static T Throws<T>(Action call) where T : Exception
    {
        try
        {
            call();
        }
        catch (T thrown)
        {
            return thrown;
        }
        throw new Exception($"expected {typeof(T).Name}");
    }

    public static void Refused(ResultCode code, string field, Action call)
    {
        var thrown = Throws<GroundworkException>(call);
        Equal(code, thrown.Code, thrown.Message);
        Equal(field, thrown.Field);
        That(thrown.Message.StartsWith(field), $"a message that starts with {field}: {thrown.Message}");
    }
}

/// <summary>A floor 60 m square about the origin.</summary>
static class Flat
{
    public static readonly Vec3[] Corners =
    {
        new Vec3(-30, 0, -30), new Vec3(-30, 0, 30), new Vec3(30, 0, 30), new Vec3(30, 0, -30),
    };

    public static readonly int[] Indices = { 0, 1, 2, 0, 2, 3 };
    public static readonly Vec3 Up = new Vec3(0, 1, 0);
    public static readonly Vec3 East = new Vec3(1, 0, 0);

    public static Level Level() => new Level(Corners, Indices);

    public static World World()
    {
        using (Level level = Level())
        using (var navmesh = new Navmesh(Corners, Indices))
        {
            return new World(level, navmesh);
        }
    }

    public static void Run(this World world, int ticks)
    {
        for (int i = 0; i < ticks; i++)
        {
            world.Step();
        }
    }
}
