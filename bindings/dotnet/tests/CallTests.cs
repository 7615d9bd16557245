using System;
using System.Linq;
using Groundwork;

static class CallTests
{
    public static void BadInputNamesItsFieldAndChangesNothing()
    {
        using (World world = Flat.World())
        {
            HoleId gone = world.Hole.Add(Vec3.Zero);
            world.Hole.Remove(gone);
            ulong before = world.Hash();
            var impact = new FireImpact(Vec3.Zero);
            Expect.Refused(ResultCode.Invalid, "rings", () => world.Fire.Ignite(impact, new FireParams { Rings = -1 }));
            Expect.Refused(ResultCode.Invalid, "position", () => world.Hole.Add(new Vec3(float.NaN, 0, 0)));
            Expect.Refused(ResultCode.NotFound, "position", () => world.Hole.Add(Flat.Up * 50));
            Expect.Refused(ResultCode.Stale, "hole", () => world.Hole.GetState(gone));
            Expect.Refused(ResultCode.Invalid, "space", () => new FireSystem(null));
            Expect.Refused(ResultCode.Corrupt, "snapshot", () => world.Restore(world.Save().Take(100).ToArray()));
            Expect.Equal(
                "flames", Expect.Throws<ArgumentNullException>(() => world.Fire.DrawFlames(1, null)).ParamName);
            Expect.Equal(before, world.Hash());
        }
    }

    public static void ArraysOfTheWrongLengthNeverReachC()
    {
        Expect.Refused(ResultCode.Invalid, "positions", () => new Level(Flat.Corners));
        Expect.Refused(ResultCode.Invalid, "indices", () => new Level(Flat.Corners, new[] { 0, 1 }));
        Expect.Refused(ResultCode.Invalid, "materials", () => new Level(Flat.Corners, Flat.Indices, new byte[1]));
        Expect.Refused(ResultCode.Invalid, "areas", () => new Navmesh(Flat.Corners, Flat.Indices, new byte[3]));
        using (Level level = Flat.Level())
        {
            Expect.Refused(ResultCode.Invalid, "hits", () => level.Raycast(new Segment[2], new Hit[1]));
        }
    }

    public static void ABatchOfRaysAnswersEach()
    {
        using (var level = new Level(Flat.Corners, Flat.Indices, new byte[] { 7, 7 }))
        {
            var hits = new Hit[2];
            level.Raycast(new[] { new Segment(Flat.Up, Flat.Up * -3), new Segment(Flat.Up, Flat.Up * 2) }, hits);
            Expect.That(hits[0].Found && !hits[1].Found, "the first ray alone to hit");
            Expect.Near(0.25f, hits[0].Fraction);
            Expect.Equal(7, hits[0].Material);
            Expect.Equal(Constants.NoIndex, hits[1].Triangle);
        }
    }

    public static void ASpanThatIsTooShortSaysHowMuchRoomItNeeds()
    {
        int count;
        Expect.That(!Ribbon.TryIndices(8, null, out count) && count == 12, "no room to be too little");
        Expect.That(!Ribbon.TryIndices(8, new int[11], out count) && count == 12, "11 to be too few");
        var indices = new int[12];
        Expect.That(Ribbon.TryIndices(8, indices, out count) && indices.Max() == 7, "12 to be enough");
    }

    public static void BuffersGrowToFitAndHoldOnlyTheLastAnswer()
    {
        var vertices = new Buffer<RingVertex>(0);
        var indices = new Buffer<int>(0);
        foreach (int segments in new[] { 500, 3 })
        {
            Ring.Build(Vec3.Zero, 1, vertices, indices, new RingParams { Segments = segments });
            Expect.Equal(2 * segments, vertices.Count);
            Expect.Equal(6 * segments, indices.Count());
            Expect.Equal(vertices.Count - 1, indices.Max());
        }
        Expect.Throws<ArgumentOutOfRangeException>(() => indices[18].ToString());
    }

    public static void GrowingABufferLosesNoChanges()
    {
        using (World world = Flat.World())
        {
            FieldId field = world.Grass.Scatter(Box.Around(Vec3.Zero, new Vec3(20, 2, 20)));
            world.Grass.TakeChanges(field, new Buffer<ChunkRange>());
            world.Grass.Cut(new Vec3(-8, 0, -8), 0.5f);
            world.Grass.Cut(new Vec3(8, 0, 8), 0.5f);
            Expect.That(world.Grass.TakeChanges(field, new Buffer<ChunkRange>(1)).Count >= 2, "both cuts");
            Expect.Equal(0, world.Grass.TakeChanges(field, new Buffer<ChunkRange>()).Count);
        }
    }

    public static void ParametersGoInAndComeBack()
    {
        using (World world = Flat.World())
        {
            var given =
                new BoltParams { Drift = true, AvoidWalls = false, Blocked = BoltBlocked.Pass, Seed = uint.MaxValue };
            BoltId bolt = world.Lightning.Bolt(new BoltEnd(Flat.Up), new BoltEnd(Flat.Up * 5), given);
            var into = new BoltParams();
            Expect.That(world.Lightning.GetParams(bolt, into) == into, "the same object back");
            Expect.That(into.Drift && !into.AvoidWalls && into.Blocked == BoltBlocked.Pass, "its flags and enum");
            Expect.Equal(uint.MaxValue, into.Seed);
        }
    }

    public static void AnEndThatIsLeftOutStays()
    {
        using (World world = Flat.World())
        {
            BoltId bolt = world.Lightning.Bolt(new BoltEnd(Flat.Up), new BoltEnd(Flat.Up * 5));
            world.Lightning.SetEnds(bolt, to: new BoltEnd(Flat.Up * 9));
            world.Run(2);
            BoltPoint[] trunk =
                world.Lightning.DrawShape(bolt, 1, new Buffer<BoltPoint>()).Where(p => p.Depth == 0).ToArray();
            Expect.Near(Flat.Up, trunk.First().Position);
            Expect.Near(Flat.Up * 9, trunk.Last().Position);
        }
    }

    public static void AnEventsHandlesHaveTheirTypes()
    {
        using (World world = Flat.World())
        {
            TargetId foe = world.Space.AddTarget(new Vec3(3, 1, 0));
            ChainId chain = world.Lightning.Chain(new BoltEnd(Flat.Up));
            CharacterId hero = world.Jump.Add(new Vec3(0, 0, 25), Flat.East);
            JumpPlan plan = world.Jump.Preview(hero);
            Expect.Equal(JumpReason.None, world.Jump.Validate(hero, plan, 0.1f));
            world.Jump.Jump(hero);
            world.Step();

            Buffer<GameEvent> events = world.GetEvents(new Buffer<GameEvent>(1));
            GameEvent damage = events.Single(each => each.Type == GameEventType.Damage);
            Expect.That(damage.Target == foe && damage.Chain == chain && damage.Fire.IsNone, "the chain's damage");
            GameEvent jump = events.Single(each => each.Character == hero);
            Expect.Near(plan.Arc.GetPosition(plan.Arc.Duration), jump.Vector);
            Expect.That(world.Jump.GetState(hero, 1).Airborne, "the hero in the air");
        }
    }
}
