// A tile of level streams in, catches fire, streams out under a saved game, and comes back burnt.
using System;
using Groundwork;

static class Streaming
{
    const ulong Key = 0x0003_0007;

    static int Main()
    {
        Vec3[] corners = { new Vec3(-10, 0, -10), new Vec3(-10, 0, 10), new Vec3(10, 0, 10), new Vec3(10, 0, -10) };
        var bounds = new Box(new Vec3(-10, -1, -10), new Vec3(10, 3, 10));
        ulong burntOut = 0;

        using (var ground = new Level(corners, new[] { 0, 1, 2, 0, 2, 3 }))
        using (var world = new World(config: new Config { Systems = Systems.Fire | Systems.Grass }))
        {
            world.SetRules(RuleParams.Preset(Preset.Dynamic));
            world.Space.AddTile(Key, ground);
            var meadow = new GrassLayout(world.Space, bounds, new GrassParams { Density = 8 });
            world.Grass.AddTile(Key, meadow);

            BodyId crate = world.Space.AddBody(new RigidPose(new Vec3(2, 0.5f, 0)));
            world.Space.SetThingStops(crate, Stops.Bottles | Stops.Walkers);
            world.Space.SetThingUserData(crate, 42);
            world.SetFuel(crate, new FuelParams { Duration = 3 });

            world.Fire.Pour(new Vec3(1, 0.5f, 0), new PourParams { Liquid = Liquid.Oil, Radius = 2 });
            world.Fire.Ignite(new FireImpact(Vec3.Zero), new FireParams { Rings = 1 });
            world.Advance(6);
            foreach (GameEvent happened in world.GetEvents(new Buffer<GameEvent>()))
            {
                if (happened.Type == GameEventType.BurntOut)
                {
                    burntOut = world.Space.GetThingUserData(happened.Thing);
                }
            }

            byte[] saved = world.SaveGame(new Buffer<byte>(), bounds).ToArray();
            world.Grass.RemoveTile(Key);
            world.Space.RemoveTile(Key);

            world.Space.AddTile(Key, ground);
            world.Grass.AddTile(Key, meadow);
            world.LoadGame(saved);
            meadow.Dispose();

            float burnt = world.Grass.SampleAt(Vec3.Zero, radius: 1).Burnt;
            Console.WriteLine($"entity {burntOut} burnt out; the grass is {burnt * 100:F0}% burnt");
            return burntOut == 42 && burnt > 0.9f ? 0 : 1;
        }
    }
}
