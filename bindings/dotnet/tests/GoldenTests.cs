using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Groundwork;

static class GoldenTests
{
    public static void TheScenarioGivesTheNativeHashesAndItsSnapshotRunsOnToThem()
    {
        ulong drawn = 0;
        byte[] snapshot = null;
        using (var replay = new Replay())
        {
            World world = replay.World;
            replay.PlayFrom(
                "ignite",
                afterTick: () => drawn = world.Tick % 60 == 6 ? FoldDrawing(drawn, world) : drawn,
                atSnapshot: () => snapshot = world.Save());
            ExpectHash("world", world.Hash());
        }
        ExpectHash("drawn", drawn);
        ExpectHash("world", HashFrom(snapshot));
    }

    public static void TheNativeSnapshotOpensAndRunsOn() =>
        ExpectHash("restored", HashFrom(File.ReadAllBytes(Path.Combine(Runner.GoldenFolder, "world.snapshot"))));

    static ulong HashFrom(byte[] snapshot)
    {
        using (var replay = new Replay())
        {
            replay.World.Restore(snapshot);
            replay.PlayFrom("snapshot");
            return replay.World.Hash();
        }
    }

    static void ExpectHash(string name, ulong hash)
    {
        string stored =
            File.ReadLines(Path.Combine(Runner.GoldenFolder, "hash.txt")).Single(line => line.StartsWith(name));
        Expect.Equal(stored, $"{name} {hash:x16}");
    }

    // As tests/golden/replay.c does.
    static ulong FoldDrawing(ulong hash, World world)
    {
        const float alpha = 0.25f;
        FieldId field = world.Grass.GetFields(new Buffer<FieldId>())[0];
        hash = Fold(hash, world.Fire.DrawFlames(alpha, new Buffer<Flame>()));
        hash = Fold(hash, world.Lightning.DrawMesh(alpha, new Vec3(3, 9, 20), new Buffer<RibbonVertex>()));
        hash = Fold(hash, world.Jump.DrawCharacters(alpha, new Buffer<CharacterState>()));
        hash = Fold(hash, world.Hole.DrawShafts(alpha, new Buffer<ShaftVertex>()));
        return Fold(hash, world.Grass.DrawVertices(field, alpha, 2, new Buffer<Vec3>()));
    }

    static ulong Fold<T>(ulong hash, Buffer<T> items) where T : struct =>
        MemoryMarshal.AsBytes(items.Span).ToArray().Aggregate(hash, (sum, next) => (sum ^ next) * 0x100000001B3);
}
