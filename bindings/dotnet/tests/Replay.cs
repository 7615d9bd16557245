using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Groundwork;

/// <summary>Plays tests/golden/scenario.txt, whose top gives its verbs.</summary>
sealed class Replay : IDisposable
{
    readonly Call[] calls;
    readonly List<PartId> parts = new List<PartId>();
    readonly List<CharacterId> characters = new List<CharacterId>();
    readonly List<TargetId> targets = new List<TargetId>();
    readonly List<HoleId> holes = new List<HoleId>();
    readonly List<BodyId> bodies = new List<BodyId>();

    /// <summary>Makes the world, and adds all that the scenario does before its first fire.</summary>
    public Replay()
    {
        calls = File.ReadLines(Path.Combine(Runner.GoldenFolder, "scenario.txt"))
            .Where(line => !line.StartsWith("#"))
            .Select(line => new Call(line))
            .ToArray();
        using (var level = new Level(Corners("triangle", 1), null, Tags("triangle")))
        using (var navmesh = new Navmesh(Corners("nav", 1), null, Tags("nav")))
        using (var door = new Level(Corners("door", 0)))
        {
            World = new World(level, navmesh, new Config { Seed = (uint)From("world").First().Whole(0) });
            foreach (Call call in From("world").Skip(1).TakeWhile(call => call.Verb != "ignite"))
            {
                SetUp(call, door);
            }
        }
    }

    public World World { get; }

    public void Dispose() => World.Dispose();

    /// <summary>Plays from the first line with this verb to the end.</summary>
    public void PlayFrom(string verb, Action afterTick = null, Action atSnapshot = null)
    {
        foreach (Call call in From(verb))
        {
            if (call.Verb == "snapshot")
            {
                atSnapshot?.Invoke();
            }
            else if (call.Verb != "run")
            {
                Act(call);
            }
            for (int tick = 0; call.Verb == "run" && tick < call.Whole(0); tick++)
            {
                World.Step();
                afterTick?.Invoke();
            }
        }
    }

    IEnumerable<Call> From(string verb) => calls.SkipWhile(call => call.Verb != verb);

    Vec3[] Corners(string verb, int first) => calls.Where(call => call.Verb == verb)
        .SelectMany(call => new[] { call.Vector(first), call.Vector(first + 3), call.Vector(first + 6) })
        .ToArray();

    byte[] Tags(string verb) => calls.Where(call => call.Verb == verb).Select(call => (byte)call[0]).ToArray();

    void SetUp(Call call, Level door)
    {
        Vec3 at = call.Vector(0);
        switch (call.Verb)
        {
            case "wind": World.SetRules(new RuleParams { Wind = at }); break;
            case "stone": World.Fire.SetFlammability(call.Whole(0), 0); break;
            case "grass":
                World.Grass.Scatter(new Box(at, call.Vector(3)), new GrassParams { Density = call[6] });
                break;
            case "part": parts.Add(World.Space.AddPart(door, new RigidPose(at))); break;
            case "character": characters.Add(World.Jump.Add(at, call.Vector(3))); break;
            case "target": targets.Add(World.Space.AddTarget(at)); break;
            case "hole": holes.Add(World.Hole.Add(at, new HoleParams { Radius = call[3] })); break;
            case "body":
                var cube = new BodyParams { Extent = new Vec3(1, 1, 1) * call[3] };
                bodies.Add(World.Hole.AddBody(new RigidPose(at), cube));
                break;
            default: throw new InvalidDataException($"{call.Verb} is not a verb");
        }
    }

    void Act(Call call)
    {
        Vec3 at = call.Vector(0), value = call.Vector(1);
        int index = call.Whole(0);
        switch (call.Verb)
        {
            case "ignite":
                var fire = new FireParams { Pattern = (FirePattern)call.Whole(3), Rings = call.Whole(4) };
                World.Fire.Ignite(new FireImpact(at), fire);
                break;
            case "throw": World.Fire.Throw(at, call.Vector(3)); break;
            case "smoke": World.Fire.Smoke(at, call[3]); break;
            case "cut": World.Grass.Cut(at, call[3]); break;
            case "bolt": World.Lightning.Bolt(new BoltEnd(at), new BoltEnd(call.Vector(3))); break;
            case "chain": World.Lightning.Chain(new BoltEnd(at)); break;
            case "jump": World.Jump.Jump(characters[index]); break;
            case "walk": World.Jump.SetVelocity(characters[index], value); break;
            case "steer": World.Hole.SetVelocity(holes[index], value); break;
            case "place_target": World.Space.SetTargetPosition(targets[index], value); break;
            case "place_body": World.Hole.SetBodyPose(bodies[index], new RigidPose(value)); break;
            case "place_part":
                var turn = new Quat(call[4], call[5], call[6], call[7]);
                World.Space.SetPartPose(parts[index], new RigidPose(value, turn));
                break;
            default: throw new InvalidDataException($"{call.Verb} is not a verb");
        }
    }

    sealed class Call
    {
        readonly float[] numbers;

        public Call(string line)
        {
            string[] words = line.Split(' ');
            Verb = words[0];
            numbers = words.Skip(1).Select(word => (float)double.Parse(word, CultureInfo.InvariantCulture)).ToArray();
        }

        public string Verb { get; }

        public float this[int index] => numbers.ElementAtOrDefault(index);

        public int Whole(int index) => (int)this[index];

        public Vec3 Vector(int first) => new Vec3(this[first], this[first + 1], this[first + 2]);
    }
}
