// All five mechanics in one world. It fails unless each of them does what it should.
using System;
using System.Collections.Generic;
using Groundwork;

static class FiveMechanics
{
    static int Main()
    {
        Vec3[] floor = { new Vec3(-30, 0, -30), new Vec3(-30, 0, 30), new Vec3(30, 0, 30), new Vec3(30, 0, -30) };
        int[] triangles = { 0, 1, 2, 0, 2, 3 };
        var seen = new SortedSet<GameEventType>();

        using (var level = new Level(floor, triangles))
        using (var navmesh = new Navmesh(floor, triangles))
        using (var world = new World(level, navmesh))
        {
            world.Grass.Scatter(Box.Around(new Vec3(-10, 0, 0), new Vec3(8, 2, 8)));
            world.Fire.Ignite(new FireImpact(new Vec3(-10, 0, 0)), new FireParams { Rings = 4 });

            world.Space.AddTarget(new Vec3(0, 1, 12));
            world.Lightning.Chain(new BoltEnd(new Vec3(0, 2, 16)));

            CharacterId hero = world.Jump.Add(Vec3.Zero, facing: new Vec3(0, 0, -1));
            world.Jump.Jump(hero);

            var cratePose = new RigidPose(new Vec3(15, 0.5f, 0));
            world.Hole.Add(new Vec3(15, 0, 0), new HoleParams { Radius = 2 });
            BodyId crate = world.Hole.AddBody(cratePose);

            var events = new Buffer<GameEvent>();
            for (int frame = 0; frame < 180; frame++)
            {
                world.Advance(1.0 / 60);
                foreach (GameEvent happened in world.GetEvents(events))
                {
                    seen.Add(happened.Type);
                }

                // A physics engine would move the crate; here it just sinks.
                if (!seen.Contains(GameEventType.Swallow))
                {
                    cratePose.Position.Y -= 0.05f;
                    world.Hole.SetBodyPose(crate, cratePose);
                }
            }

            float burnt = world.Grass.SampleAt(new Vec3(-10, 0, 0), radius: 1).Burnt;
            Console.WriteLine($"{string.Join(", ", seen)}; the grass is {burnt * 100:F0}% burnt");
            GameEventType[] expected =
            {
                GameEventType.FlameLit, GameEventType.ChainHit, GameEventType.Land, GameEventType.Swallow,
            };
            return seen.IsSupersetOf(expected) && burnt > 0.5f ? 0 : 1;
        }
    }
}
