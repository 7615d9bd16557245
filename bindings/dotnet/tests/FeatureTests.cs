using System;
using System.Collections.Generic;
using System.Linq;
using Groundwork;

/// <summary>
/// The features of a changing level, used as a game would. The golden replay compares their numbers
/// with C's; these check what only the binding does: loans, things, names and defaults.
/// </summary>
static class FeatureTests
{
    static readonly Vec3[] Tetrahedron = { Vec3.Zero, Flat.East, Flat.Up, new Vec3(0, 0, 1) };

    public static void ATileThatIsDisposedStaysInMemoryUntilTheSpaceReleasesIt()
    {
        using (var space = new LevelSpace())
        {
            Level tile = Flat.Level();
            space.AddTile(ulong.MaxValue, tile);
            tile.Dispose();
            Expect.Throws<GroundworkException>(() => space.ReleaseShape(tile));
            Expect.Near(1, space.Raycast(Flat.Up, Flat.Up * -1).Distance);
            space.RemoveTile(ulong.MaxValue);
            Expect.That(!tile.IsClosed, "the tile to stay in memory");
            space.ReleaseShape(tile);
            Expect.That(tile.IsClosed, "the tile to be freed");
            Expect.Throws<ObjectDisposedException>(() => space.ReleaseShape(tile));
        }
    }

    public static void ReleasingAShapeLeavesItAloneWhereItIsTheLevelToo()
    {
        Level level = Flat.Level();
        using (var world = new World(level))
        {
            world.Space.RemovePart(world.Space.AddPart(level, new RigidPose(Flat.Up)));
            world.Space.ReleaseShape(level);
            level.Dispose();
            Expect.That(!level.IsClosed, "the level to stay in memory");
        }
        Expect.That(level.IsClosed, "the level to be freed");
    }

    public static void ANavmeshUnderTwoKeysIsLentOnce()
    {
        using (var world = new World())
        {
            var navmesh = new Navmesh(Flat.Corners, Flat.Indices);
            world.Jump.AddTile(1, navmesh);
            world.Jump.AddTile(2, navmesh);
            navmesh.Dispose();
            world.Jump.RemoveTile(1);
            Expect.That(!navmesh.IsClosed && world.Jump.Nearest(Flat.Up, 2).Found, "the navmesh to stay");
            world.Jump.RemoveTile(2);
            world.Jump.ReleaseNavmesh(navmesh);
            Expect.That(navmesh.IsClosed, "the navmesh to be freed");
        }
    }

    public static void HullsThatWereGivenToTheHolesAreTheSpacesToRelease()
    {
        using (var space = new LevelSpace())
        {
            Hulls hulls = Hulls.CreateFromModel(Tetrahedron, new[] { 0, 1, 2, 1, 2, 3 });
            using (hulls)
            using (var holes = new HoleSystem(space))
            {
                holes.AddBodyHulls(hulls, new RigidPose(Vec3.Zero));
            }
            Expect.That(!hulls.IsClosed, "the hulls to stay in memory");
            space.ReleaseHulls(hulls);
            Expect.That(hulls.IsClosed, "the hulls to be freed");
        }
    }

    public static void ASystemThatTheWorldLeavesOutSaysSoAndHoldsNothing()
    {
        var world = new World(config: new Config { Systems = Systems.Lightning });
        Expect.That(world.Fire.IsLeftOut && !world.Lightning.IsLeftOut, "lightning alone");
        Expect.Refused(ResultCode.NotFound, "systems", () => world.Fire.Ignite(new FireImpact(Vec3.Zero)));
        world.Dispose();
        Expect.That(world.IsClosed, "the world to be freed");
    }

    public static void AHandleIsAThingAndACastGoesByItsMask()
    {
        using (World world = Flat.World())
        {
            BodyId near = world.Space.AddBody(new RigidPose(new Vec3(3, 1, 0)));
            BodyId far = world.Space.AddBody(new RigidPose(new Vec3(6, 1, 0)));
            world.Space.SetThingStops(near, Stops.All & ~Stops.Bolts);
            world.Space.SetThingStops(far, Stops.All);
            var ray = new Capsule(Flat.Up, Flat.Up, 0);
            world.Space.Cast(ray, Flat.East * 9, Stops.Walkers, out Thing walkedInto);
            world.Space.Cast(ray, Flat.East * 9, Stops.Bolts, out Thing struck);
            world.Space.Cast(ray, Flat.East * 9, Stops.Walkers, out Thing behind, ignore: near);
            Expect.That(walkedInto == near && struck.Body == far && behind == far, "each by its mask");
            Expect.That(struck.Part.IsNone && ((Thing)default(PartId)).IsNone, "no handle of another kind");
        }
    }

    public static void ACharacterIsSentOverAGapToAStreamedTile()
    {
        Vec3[] corners = Array.ConvertAll(Flat.Corners, corner => corner + Flat.East * 63);
        using (World world = Flat.World())
        using (var island = new Level(corners, Flat.Indices))
        using (var navmesh = new Navmesh(corners, Flat.Indices))
        {
            world.Space.AddTile(1, island);
            world.Jump.AddTile(1, navmesh);
            Vec3 start = Flat.East * 28, goal = Flat.East * 36;
            Expect.Equal(1, world.Jump.FindRoute(start, goal).LinkCount);
            CharacterId scout = world.Jump.Add(start, Flat.East);
            world.Jump.Go(scout, goal);
            Expect.Equal(scout, Events(world, 5).Single(each => each.Type == GameEventType.Arrived).Character);
        }
    }

    public static void WaterPutsABurningThingOutAndCarriesAChainToIt()
    {
        using (World world = Flat.World())
        {
            TargetId wader = world.Space.AddTarget(new Vec3(1.5f, 0.2f, 0));
            TargetId first = world.Space.AddTarget(new Vec3(-0.5f, 0.2f, 0));
            world.SetFuel(wader, new FuelParams { Duration = 30 });
            world.Ignite(wader);
            world.Run(2);
            world.Fire.Pour(new Vec3(0.5f, 0.5f, 0), new PourParams { Liquid = Liquid.Water, Radius = 2 });
            Expect.Equal(wader, Events(world, 1.5).Single(each => each.Type == GameEventType.Extinguished).Thing.Target);
            ChainId chain = world.Lightning.Chain(new BoltEnd(new Vec3(-3, 3, 0)), new ChainParams { Hops = 1 }, first: first);
            GameEvent shock = Events(world, 0.2).First(each => each.Type == GameEventType.Damage && each.Target == wader);
            Expect.That(shock.Index == (int)Cause.Current && shock.Chain == chain, "the chain's current");
        }
    }

    public static void AJobSystemRunsLoopsAndChangesNoResult()
    {
        int items = 0;
        Action<Job> backwards = job =>
        {
            Expect.Throws<ArgumentOutOfRangeException>(() => job.Run(0, job.Count + 1));
            for (int i = job.Count - 1; i >= 0; i--, items++)
            {
                job.Run(i, i + 1);
            }
        };
        ulong alone = HashOfABattle(space => { });
        Expect.Equal(alone, HashOfABattle(space => space.SetJobs(4, backwards)));
        Expect.Equal(alone, HashOfABattle(space => space.SetJobs(3)));
        Expect.That(items > 0, "the hook to be given loops");
        Expect.Refused(ResultCode.Invalid, "worker_count", () => HashOfABattle(space => space.SetJobs(0)));
    }

    static ulong HashOfABattle(Action<LevelSpace> setJobs)
    {
        using (World world = Flat.World())
        {
            setJobs(world.Space);
            GC.Collect();
            world.Grass.Scatter(Box.Around(Vec3.Zero, new Vec3(50, 2, 50)), new GrassParams { Density = 10 });
            for (int i = 0; i < 400; i++)
            {
                CharacterId soldier = world.Jump.Add(new Vec3(i % 20 * 2 - 20, 0, i / 20 * 2 - 20), Flat.East);
                world.Jump.SetVelocity(soldier, Flat.East);
                world.Jump.Jump(soldier);
            }
            world.Fire.Ignite(new FireImpact(Vec3.Zero));
            world.Run(90);
            return world.Hash();
        }
    }

    static IEnumerable<GameEvent> Events(World world, double seconds)
    {
        world.Advance(seconds);
        return world.GetEvents(new Buffer<GameEvent>());
    }
}
