using System;
using System.Linq;
using Groundwork;
using Groundwork.Hosting;

static class HostingTests
{
    // Mirrored, stretched, turned a quarter about y, and moved.
    static readonly Affine Awkward =
        new Affine(new Vec3(0, 0, 2), new Vec3(0, 3, 0), new Vec3(1, 0, 0), new Vec3(10, 5, 0));

    public static void MergedMeshesKeepTheirPlacesAndMaterials()
    {
        var builder = new LevelBuilder();
        builder.AddBox(Box.Around(Vec3.Zero, new Vec3(2, 2, 2)), Awkward, 4);
        builder.AddMesh(Flat.Corners, Flat.Indices, Affine.Identity, 9);
        using (Level level = builder.Build())
        {
            Expect.Equal(9, Drop(level, 0, 0).Material);
            Expect.Equal(4, Drop(level, 10.9f, 1.9f).Material);
            Expect.Near(8, Drop(level, 10.9f, 1.9f).Position.Y);
            Expect.Near(0, Drop(level, 11.1f, 1.9f).Position.Y);
            Expect.That(
                Directions().All(way => level.Raycast(Awkward.Origin, Awkward.Origin + way * 4).Material == 4),
                "a closed box");
        }
    }

    public static void ARefusedShapeAddsNothing()
    {
        var builder = new LevelBuilder();
        Expect.Refused(
            ResultCode.Invalid, "triangles", () => builder.AddMesh(Flat.Corners, new[] { 0, 1, 2, 0, 1, 4 }, Awkward));
        Expect.Refused(
            ResultCode.Invalid, "solid",
            () => builder.AddHeightField(new float[3, 3], new bool[3, 3], Vec3.Zero, Flat.Up));
        Expect.Refused(
            ResultCode.Limit, "triangles",
            () => builder.AddHeightField(new float[4097, 4097], null, Vec3.Zero, Flat.Up));
        Expect.Equal(0, builder.TriangleCount);
    }

    public static void ATerrainIsIndexedZThenXAndKeepsItsHoles()
    {
        float[,] heights = { { 0, 0.1f, 0.2f }, { 0.5f, 0.6f, 0.7f } };
        var builder = new LevelBuilder();
        builder.AddHeightField(heights, new[,] { { true, false } }, new Vec3(100, 1, 200), new Vec3(8, 10, 2));
        using (Level level = builder.Build())
        {
            Expect.Near(1 + 0.25f + 3.75f, Drop(level, 101, 201.5f).Position.Y);
            Expect.Near(1 + 0.75f + 1.25f, Drop(level, 103, 200.5f).Position.Y);
            Expect.That(!Drop(level, 105, 201).Found, "a hole in the second cell");
        }
    }

    public static void RoundShapesAreClosedAndWithinFourPercent()
    {
        Capsule[] shapes =
        {
            RoundShapes.Sphere(Flat.East, 0.5f, Awkward),
            RoundShapes.Capsule(Vec3.Zero, 0.5f, 4, 0, Awkward),
            RoundShapes.Capsule(Vec3.Zero, 0.5f, 4, 2, Awkward),
        };
        Expect.Near(new Vec3(10, 5, 2), shapes[0].A);
        Expect.Near(new Vec3(10, 5, 2.5f), shapes[1].B);
        Expect.Near(new Vec3(9.5f, 5, 0), shapes[2].A);
        foreach (Capsule shape in shapes)
        {
            var builder = new LevelBuilder();
            builder.AddCapsule(shape);
            using (Level level = builder.Build())
            {
                Expect.Near(1.5f, level.Nearest(shape.B, 9).Distance, 0.06f);
                Expect.That(Directions().All(way => level.Raycast(shape.A, shape.A + way * 9).Found), "no gap");
                Expect.That(Directions().Any(way => level.Raycast(shape.A, shape.A + way * 1.501f).Found), "no slack");
            }
        }
    }

    public static void CollidersBecomeBodies()
    {
        Vec3 center;
        BodyParams card = BodyShapes.Of(Box.Around(Flat.East, new Vec3(1, 0, 2)), new Vec3(-2, 1, 3), out center);
        Expect.Near(new Vec3(2, 0.001f, 6), card.Extent);
        Expect.Near(Flat.East * -2, center);
        card.Check();

        BodyParams log = BodyShapes.Of(new Capsule(Vec3.Zero, Flat.East * 2, 0.5f), out center);
        Expect.That(log.Shape == BodyShape.Box && log.Extent.Equals(new Vec3(3, 1, 1)), "a lying capsule's box");
        Expect.Equal(BodyShape.Capsule, BodyShapes.Of(new Capsule(Vec3.Zero, Flat.Up, 1), out center).Shape);
        Expect.Equal(BodyShape.Sphere, BodyShapes.Of(new Capsule(Flat.Up, Flat.Up, 1), out center).Shape);
    }

    public static void ATriangulationKeepsItsAreas()
    {
        using (Navmesh navmesh = Navmesh.FromTriangulation(Flat.Corners, Flat.Indices, new[] { 0, 31 }))
        {
            Expect.Equal(31, navmesh.Nearest(new Vec3(20, 0, -20), 1).Area);
            Expect.Equal(1, navmesh.GetInfo().IslandCount);
        }
        Expect.Refused(
            ResultCode.Invalid, "areas", () => Navmesh.FromTriangulation(Flat.Corners, Flat.Indices, new[] { 0, 256 }));
        using (Navmesh unbaked = Navmesh.FromTriangulation(new Vec3[0], new int[0], new int[0]))
        {
            Expect.That(!unbaked.Nearest(Vec3.Zero, 100).Found, "an empty navmesh");
        }
    }

    public static void AnEnginesStepGivesTheRateAndAlpha()
    {
        Expect.Equal(50, FixedStep.TickRate(0.02f));
        Expect.Equal(60, FixedStep.TickRate(0.0166667f));
        Expect.Near(0.25f, FixedStep.Alpha(100000.005, 100000, 0.02f));
        Expect.Equal(1f, FixedStep.Alpha(7, 6, 0.02f));
    }

    public static void LayersGiveTheTableOfHoleDotH()
    {
        const int ground = 0, wall = 2, clear = 5;
        var layers = new HoleLayers(1 << ground | 1 << wall | 1 << 30, 1 << wall, 30, 31);
        string[] touches = { "ynyyy", "ynyyy", "nyyyy", "nynyy", "nnnnn", "nnnnn" };
        for (var phase = BodyPhase.Clear; phase <= BodyPhase.Lifting; phase++)
        {
            int own = phase == BodyPhase.Clear ? clear : layers.BusyLayer;
            bool piecesIgnore = (layers.IgnoredByPieces >> own & 1) != 0;
            int ignored = layers.IgnoredBy(phase) | (piecesIgnore ? 1 << layers.PieceLayer : 0);
            int[] others = { ground, layers.PieceLayer, clear, layers.BusyLayer, wall };
            Expect.Equal(
                touches[(int)phase], string.Concat(others.Select(layer => "yn"[ignored >> layer & 1])), $"{phase}");
        }
        Expect.Refused(ResultCode.Invalid, "pieceLayer", () => new HoleLayers(1, 0, 3, 3));
    }

    public static void ARestraintStopsAFlingButNotAThrow()
    {
        var order = new BodyOrder { MaxRise = 2, MaxSpeed = 5 };
        Vec3 position = Flat.Up * 0.9f, velocity = new Vec3(6, 9, 8);
        Expect.That(
            !new BodyRestraint(order, Vec3.Zero, new Vec3(0, 9, 11), 0.11f).Apply(ref position, ref velocity),
            "no change");
        Expect.That(new BodyRestraint(order, Vec3.Zero, Vec3.Zero, 0.1f).Apply(ref position, ref velocity), "a change");
        Expect.Near(new Vec3(3, 2, 4), velocity);
        Expect.Near(0.2f, position.Y);
    }

    public static void DrawListsSortFlamesAndKeepTheNearestHoles()
    {
        using (World world = Flat.World())
        {
            for (int i = 0; i < 20; i++)
            {
                world.Hole.Add(new Vec3(2.5f * i - 25, 0, 20));
            }
            world.Fire.Ignite(new FireImpact(Vec3.Zero));
            world.Run(60);
            var lists = new DrawLists();
            var eye = new Vec3(-25, 2, 20);
            lists.Gather(world, 1, eye);
            float[] distances = lists.Flames.Select(flame => (flame.Position - eye).Length).ToArray();
            Expect.That(
                distances.Length > 50 && distances.SequenceEqual(distances.OrderByDescending(d => d)), "far to near");
            Expect.Equal(DrawLists.MaxCutouts, lists.Cutouts.Count);
            Expect.Near(12.5f, lists.Cutouts.Max(cutout => cutout.Position.X));
        }
    }

    static Hit Drop(Level level, float x, float z) => level.Raycast(new Vec3(x, 50, z), new Vec3(x, -50, z));

    static Vec3[] Directions()
    {
        var random = new Random(1);
        Func<float> next = () => (float)random.NextDouble() - 0.5f;
        return Enumerable.Range(0, 2000)
            .Select(_ => new Vec3(next(), next(), next()))
            .Select(v => v * (1 / v.Length)).ToArray();
    }
}
