using System;
using System.Threading;
using Groundwork;

static class LifetimeTests
{
    public static void WhatIsBorrowedIsFreedOnlyAfterItsBorrower()
    {
        Level level = Flat.Level();
        var space = new LevelSpace(level);
        var fire = new FireSystem(space);
        level.Dispose();
        space.Dispose();
        Expect.That(!level.IsClosed && !space.IsClosed, "both to stay in memory");
        Expect.Throws<ObjectDisposedException>(() => level.GetInfo());

        fire.Ignite(new FireImpact(Vec3.Zero));
        fire.Step();
        Expect.Equal(GameEventType.FlameLit, fire.GetEvents(new Buffer<GameEvent>())[0].Type);
        fire.Dispose();
        Expect.That(level.IsClosed && space.IsClosed, "both to be freed");
    }

    public static void APartsShapeLivesAsLongAsTheWorld()
    {
        Level shape = Flat.Level();
        using (World world = Flat.World())
        {
            world.Space.RemovePart(world.Space.AddPart(shape, new RigidPose(Flat.Up)));
            PartId lid = world.Space.AddPart(shape, new RigidPose(Flat.Up));
            shape.Dispose();
            Expect.Equal(lid, world.Space.Raycast(Flat.Up * 5, Vec3.Zero).Part);
            Expect.That(!shape.IsClosed, "the shape to stay in memory");
        }
        Expect.That(shape.IsClosed, "the shape to be freed");
    }

    public static void AWorldsSystemsGoWithItAndOnlyWithIt()
    {
        World world = Flat.World();
        world.Fire.Dispose();
        Expect.Equal(1f, world.Fire.GetFlammability(0));
        Expect.Throws<InvalidOperationException>(world.Fire.Step);
        world.Dispose();
        world.Dispose();
        Expect.That(world.IsClosed, "the world to be freed");
        Expect.Throws<ObjectDisposedException>(() => world.Fire.GetFlammability(0));
        Expect.Throws<ObjectDisposedException>(world.Step);
    }

    public static void ASystemKeepsItsWorldFromTheCollector()
    {
        HoleSystem holes = null;
        OnAnotherStack(() => holes = Flat.World().Hole);
        Collect();
        Expect.Near(Flat.East, holes.GetState(holes.Add(Flat.East)).Position);
    }

    public static void TheCollectorFreesAForgottenWorld()
    {
        Level level = Flat.Level();
        OnAnotherStack(() => new World(level).Step());
        level.Dispose();
        Collect();
        Expect.That(level.IsClosed, "the world to have let go of its level");
    }

    public static void AFailedConstructorBorrowsNothing()
    {
        Level level = Flat.Level();
        Expect.Refused(ResultCode.Invalid, "tick_rate", () => new World(level, null, new Config { TickRate = 1 }));
        level.Dispose();
        Expect.That(level.IsClosed, "the level to be freed");
        Collect();
    }

    // Mono scans stacks conservatively, so a dead reference on this one could keep its object.
    static void OnAnotherStack(ThreadStart work)
    {
        var thread = new Thread(work);
        thread.Start();
        thread.Join();
    }

    static void Collect()
    {
        for (int i = 0; i < 3; i++)
        {
            Thread.Sleep(20);
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }
}
