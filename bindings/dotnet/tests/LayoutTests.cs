using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Groundwork;

static class LayoutTests
{
    static readonly Assembly Binding = typeof(World).Assembly;

    static Type[] ParameterTypes => Binding.GetTypes().Where(type => type.BaseType == typeof(Parameters)).ToArray();

    public static void EveryStructIsLaidOutAsInC()
    {
        string[] lines = File.ReadAllLines(Runner.LayoutsFile);
        Expect.That(lines.Length > 50, "a line for each struct");
        foreach (string[] words in lines.Select(line => line.Split(' ')))
        {
            Type type = Binding.GetType($"Groundwork.{words[0]}", true);
            Expect.Equal(int.Parse(words[1]), Marshal.SizeOf(type), $"{type} of size");
            foreach (string[] field in words.Skip(2).Select(word => word.Split(':')))
            {
                Expect.Equal(int.Parse(field[1]), (int)Marshal.OffsetOf(type, field[0]), $"{type}.{field[0]} at");
            }
        }
    }

    public static void TheLibraryExportsEveryFunction()
    {
        Marshal.PrelinkAll(Binding.GetType("Groundwork.Native", true));
        Expect.Equal(1, Library.Version.Major);
    }

    public static void EachTableOfTheLibraryHasAClassWithItsRows()
    {
        Expect.Equal(ParamTable.All.Count, ParameterTypes.Length);
        foreach (Type type in ParameterTypes)
        {
            var defaults = (Parameters)Activator.CreateInstance(type);
            defaults.Check();
            Expect.Equal(
                string.Join(" ", defaults.Table.Rows.Select(row => row.Field)),
                string.Join(" ", type.GetFields().Select(field => field.Name)));
        }
    }

    public static void EachRangedFieldIsRefusedByItsOwnName()
    {
        foreach (Type type in ParameterTypes)
        {
            foreach (ParamInfo row in ((Parameters)Activator.CreateInstance(type)).Table.Rows)
            {
                FieldInfo field = type.GetField(row.Field);
                object beyond = ValueBeyond(row, field.FieldType);
                if (beyond != null)
                {
                    var parameters = (Parameters)Activator.CreateInstance(type);
                    field.SetValue(parameters, beyond);
                    Expect.Refused(ResultCode.Invalid, row.Name, parameters.Check);
                }
            }
        }
    }

    public static void NewParametersHoldTheLibrarysDefaults()
    {
        using (World world = Flat.World())
        {
            Expect.SameFields(new RuleParams(), world.GetRules());
            Expect.SameFields(new FireSystemParams(), world.Fire.GetSystemParams());
            Expect.SameFields(new HoleParams(), world.Hole.GetParams(world.Hole.Add(Vec3.Zero)));
            Expect.SameFields(new TargetParams(), world.Space.GetTargetParams(world.Space.AddTarget(Vec3.Zero)));
            Expect.SameFields(new GrassParams(), world.Grass.GetParams(world.Grass.Plant(new[] { Vec3.Zero })));
            CharacterId hero = world.Jump.Add(Vec3.Zero, Flat.East);
            Expect.SameFields(new CharacterParams(), world.Jump.GetParams(hero));
            Expect.SameFields(new StageParams(), world.Jump.GetStage(hero, 1));
        }
    }

    static object ValueBeyond(ParamInfo row, Type type)
    {
        float beyond = (float)(2 * row.Max + 1);
        return type == typeof(float) ? beyond
            : type == typeof(int) ? (int)beyond
            : type == typeof(Vec3) ? new Vec3(0.5f, 0.5f, beyond)
            : type.IsEnum ? Enum.ToObject(type, (int)beyond)
            : null;
    }
}
