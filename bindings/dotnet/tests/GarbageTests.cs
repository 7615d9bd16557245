using System;
using Groundwork;
using Groundwork.Hosting;

static class GarbageTests
{
    static byte[] litter;

    public static void TheMeterSeesGarbage() =>
        Expect.That(BytesAllocatedBy(() => litter = new byte[100]) >= litter.Length, "the array to count");

    public static void ABusyFrameMakesNone()
    {
        using (World world = Flat.World())
        {
            var game = new Game(world);
            byte[] start = world.Save();
            game.Play(); // Grows the buffers.
            world.Restore(start);
            Expect.Equal(0L, BytesAllocatedBy(game.Play), "bytes:");
            Expect.That(game.Events > 100 && game.Drawn > 10000, "the frames to have been busy");
        }
    }

    static long BytesAllocatedBy(Action work)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        work();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    sealed class Game
    {
        readonly World world;
        readonly CharacterId hero;
        readonly HoleId hole;
        readonly FieldId field;
        readonly FireParams fire = new FireParams { Rings = 4 };
        readonly HoleParams tuning = new HoleParams();
        readonly DrawLists lists = new DrawLists();
        readonly Buffer<GameEvent> events = new Buffer<GameEvent>();
        readonly Buffer<Tuft> tufts = new Buffer<Tuft>();
        readonly Buffer<HolePiece> pieces = new Buffer<HolePiece>();
        readonly Buffer<byte> snapshot = new Buffer<byte>();
        readonly FireLight[] lights = new FireLight[8];

        public Game(World world)
        {
            this.world = world;
            hero = world.Jump.Add(Vec3.Zero, Flat.East);
            hole = world.Hole.Add(new Vec3(-10, 0, 5));
            field = world.Grass.Scatter(Box.Around(Vec3.Zero, new Vec3(6, 2, 6)));
        }

        public int Events { get; private set; }

        public int Drawn { get; private set; }

        public void Play()
        {
            for (int frame = 0; frame < 120; frame++)
            {
                if (frame % 40 == 0)
                {
                    world.Fire.Ignite(new FireImpact(Flat.East * (frame / 8f)), fire);
                    world.Lightning.Chain(new BoltEnd(Flat.Up * 4));
                    world.Jump.Jump(hero);
                    world.Restore(world.Save(snapshot).Span);
                }
                world.Hole.SetParams(hole, world.Hole.GetParams(hole, tuning));
                world.Hole.SetVelocity(hole, Flat.East);
                world.Advance(1.0 / 60);
                foreach (GameEvent happened in world.GetEvents(events))
                {
                    Events += happened.Fire.IsNone ? 0 : 1;
                }
                Draw();
            }
        }

        void Draw()
        {
            var view = new GrassView { Eye = world.Jump.GetState(hero, world.Alpha).Position, Forward = Flat.East };
            lists.Gather(world, world.Alpha, view.Eye);
            world.Grass.DrawUniforms(field, world.Alpha, view);
            Drawn += lists.Flames.Count + lists.Ribbon.Count + world.Hole.GetPieces(pieces).Count +
                world.Grass.Gather(field, 0, tufts, view).Count + FireSystem.GatherLights(lists.Flames.Span, lights);
        }
    }
}
