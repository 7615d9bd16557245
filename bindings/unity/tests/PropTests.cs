using System.Linq;
using Groundwork;
using Groundwork.Components;
using UnityEngine;

/// <summary>What the components ask of Unity's physics, for holes.</summary>
static class PropTests
{
    public static void APoseThatHasNotChangedIsNotReportedAgain()
    {
        using (var stage = new Stage())
        {
            GroundworkProp crate = stage.AddCrate(3, 0);
            Stage.Send("OnEnable");
            LevelSpace space = stage.Host.World.Space;
            space.SetBodyPose(crate.Id, new RigidPose(new Vec3(9, 9, 9)));
            stage.Run(3);
            Expect.Near(new Vec3(9, 9, 9), space.GetThingState(crate.Thing).Pose.Position);
            crate.transform.position = new Vector3(4, 0.5f, 0);
            stage.Run(1);
            Expect.Near(new Vec3(4, 0.5f, 0), space.GetThingState(crate.Thing).Pose.Position);
        }
    }

    public static void AHoleWakesAndPullsWhatItReachesAndNothingElse()
    {
        using (var stage = new Stage())
        {
            GroundworkHole hole = stage.Add<GroundworkHole>(0, 0, 0);
            hole.Hole.Radius = 1.5f;
            hole.Hole.Suction = 20;
            Rigidbody near = stage.AddCrate(1.3f, 0).GetComponent<Rigidbody>();
            Rigidbody far = stage.AddCrate(9, 0).GetComponent<Rigidbody>();
            near.mass = 40;
            Stage.Send("OnEnable");
            stage.Run(2);
            Stage.Send("FixedUpdate");
            BodyOrder order = stage.Host.World.Hole.GetOrders(new Buffer<BodyOrder>()).Single();
            Expect.That(order.Pull.X < -1 && !near.IsAsleep && far.IsAsleep, "the near crate alone to be woken");
            Expect.Near(order.Pull * 40, near.Force, 0.01f);
            Expect.Near(order.PullPoint, near.ForcePoint);
        }
    }

    public static void TheRimFlingsNothing()
    {
        using (var stage = new Stage())
        {
            GroundworkHole hole = stage.Add<GroundworkHole>(0, 0, 0);
            Rigidbody crate = stage.AddCrate(0.6f, 0).GetComponent<Rigidbody>();
            Stage.Send("OnEnable");
            stage.Run(2);
            Stage.Send("FixedUpdate");
            float height = crate.position.y;
            crate.Moving = new Vector3(0, 30, 0);
            crate.position += crate.Moving * Time.fixedDeltaTime;
            Stage.Send("FixedUpdate");
            Expect.Near(hole.Hole.MaxRise, crate.Moving.y, 0.01f);
            Expect.Near(height + hole.Hole.MaxRise * Time.fixedDeltaTime, crate.position.y, 0.001f);
        }
    }

    public static void PiecesAreOnTheLayerThatQueriesSkipAndOnlyThereWhileAPropTips()
    {
        using (var stage = new Stage())
        {
            GroundworkHole hole = stage.Add<GroundworkHole>(0, 0, 0);
            stage.Add<GroundworkHole>(20, 0, 0);
            GroundworkProp crate = stage.AddCrate(9, 0);
            Stage.Send("OnEnable");
            stage.Run(2);
            Expect.Equal(0, Pieces().Length);
            hole.Teleport(new Vector3(9, 0, 0));
            stage.Run(3);
            Expect.That(Pieces().Length > 0 && Pieces().Length <= Constants.HolePieces, "one hole's pieces");
            Expect.That(
                Pieces().All(box => box.gameObject.layer == 2 && box.excludeLayers == ~(1 << crate.gameObject.layer)),
                "pieces on Ignore Raycast, which meet only the prop's present layer");
            stage.Run(100);
            Expect.That(!crate.gameObject.activeSelf && Pieces().Length == 0, "no pieces once it is swallowed");
        }
    }

    public static void ATreeOfSeveralCollidersKeepsItsShapeAndAllOfThemChangeLayer()
    {
        using (var stage = new Stage())
        {
            Rigidbody tree = stage.Add<Rigidbody>(0, 0, 0);
            stage.AddBox(0, 1.25f, 0, new Vector3(0.4f, 2.5f, 0.4f), tree);
            BoxCollider crown = stage.AddBox(0, 3, 0, new Vector3(1.4f, 1, 1.4f), tree);
            crown.gameObject.layer = 7;
            GroundworkProp prop = tree.gameObject.AddComponent<GroundworkProp>();
            tree.gameObject.AddComponent<GroundworkStops>().Holes = false;
            stage.Add<GroundworkHole>(0, 0, 0).Hole.Radius = 1.5f;
            Stage.Send("OnEnable");
            foreach (float height in new[] { 1, 3f })
            {
                var from = new Vec3(-5, height, 0);
                Hit hit = stage.Host.World.Space.Cast(new Capsule(from, from, 0), new Vec3(5, 0, 0), Stops.Bolts, out Thing met);
                Expect.That(stage.Host.Find(met) == prop, "the tree");
                Expect.Near(height < 2 ? -0.2f : -0.7f, hit.Position.X, 0.01f);
            }
            stage.Run(3);
            Expect.Equal(stage.Host.BusyLayer, crown.gameObject.layer);
            stage.Run(150);
            Expect.That(!tree.gameObject.activeSelf && crown.gameObject.layer == 7, "it swallowed, with its layers back");
        }
    }

    static BoxCollider[] Pieces() => GameObject.All.Where(each => each.name == "Hole piece")
        .SelectMany(each => each.Components.OfType<BoxCollider>()).Where(box => box.enabled).ToArray();
}
