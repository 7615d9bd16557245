using System.Collections.Generic;
using Groundwork;
using Groundwork.Components;
using UnityEngine;
using UnityEngine.AI;

/// <summary>Streaming, masks, fuel, liquids, routes, moving ground and matches, through the components.</summary>
static class FeatureTests
{
    public static void ATileBringsItsGroundAndNavmeshAndTakesThemAway()
    {
        using (var stage = new Stage())
        {
            GroundworkJumper scout = stage.Add<GroundworkJumper>(27, 0, 0);
            var heard = new List<string>();
            scout.Arrived.AddListener(() => heard.Add("arrived"));
            scout.FoundNoRoute.AddListener(() => heard.Add("no route"));
            Stage.Send("OnEnable");
            scout.GoTo(new Vector3(38, 0, 0));
            stage.Run(150);

            GroundworkTile island = stage.Add<GroundworkTile>(0, 0, 0);
            stage.AddBox(38, -0.5f, 0, new Vector3(10, 1, 10), island);
            BakeAlso(new Vector3(33.3f, 0, -4.7f), new Vector3(42.7f, 0, 4.7f));
            island.gameObject.Send("OnEnable");
            scout.GoTo(new Vector3(38, 0, 0));
            stage.Run(300);
            Expect.Equal("no route, arrived", string.Join(", ", heard));
            Expect.Near(new Vec3(38, 0, 0), scout.transform.position, 1);

            island.gameObject.SetActive(false);
            World world = stage.Host.World;
            Expect.That(!world.Space.Raycast(new Vec3(40, 5, 3), new Vec3(40, -5, 3)).Found, "no ground");
            Expect.That(!world.Jump.Nearest(new Vec3(40, 0, 3), 2).Found, "no navmesh");
            Expect.Equal("", string.Join("; ", Debug.Errors));
        }
    }

    public static void AFenceStopsWhatItIsToldToAndStillDoesAfterItsPartComesBack()
    {
        using (var stage = new Stage())
        {
            GameObject fence = stage.AddBox(2, 1, 0, new Vector3(0.1f, 2, 8)).gameObject;
            fence.AddComponent<GroundworkStops>().Bolts = false;
            GroundworkPart part = fence.AddComponent<GroundworkPart>();
            Stage.Send("OnEnable");
            part.Send("OnDisable");
            stage.Run(1);
            part.Send("OnEnable");
            stage.Run(1);
            Stops stops = stage.Host.World.Space.GetThingState(part.Thing).Stops;
            Expect.That(stops.HasFlag(Stops.Walkers) && !stops.HasFlag(Stops.Bolts), $"walkers and not bolts: {stops}");
            Expect.Equal("", string.Join("; ", Debug.Errors));
        }
    }

    public static void OilCarriesFireToACrateWhichHurtsItsOwnTargetAndBurnsOut()
    {
        using (var stage = new Stage())
        {
            GameObject crate = stage.AddCrate(3, 0).gameObject;
            var heard = new List<string>();
            GroundworkFuel fuel = crate.AddComponent<GroundworkFuel>();
            fuel.Fuel.Duration = 2;
            fuel.Ignited.AddListener(() => heard.Add("ignited"));
            fuel.BurntOut.AddListener(() => heard.Add("burnt out"));
            GroundworkTarget target = crate.AddComponent<GroundworkTarget>();
            target.TakesShape = true;
            float damage = 0;
            target.Damaged.AddListener(amount => damage += amount);
            stage.Add<GroundworkLiquid>(1.5f, 0.5f, 0).Liquid.Radius = 2.5f;
            GroundworkFire match = stage.Add<GroundworkFire>(-0.3f, 0, 0);
            match.Fire.Rings = 1;
            match.IgniteOnEnable = false;
            Stage.Send("OnEnable");
            stage.Run(50);
            match.Ignite();
            stage.Run(350);
            Expect.Equal("ignited, burnt out", string.Join(", ", heard));
            Expect.That(damage > 0 && fuel.State.Charred == 1, "damage and char");
            Expect.Equal("", string.Join("; ", Debug.Errors));
        }
    }

    public static void ALiftCarriesAJumperAndItsOwnGrass()
    {
        using (var stage = new Stage())
        {
            stage.Host.gameObject.Send("Reset");
            GameObject lift = stage.AddBox(0, 0, 0, new Vector3(4, 0.2f, 4)).gameObject;
            GroundworkGrass lawn = lift.AddComponent<GroundworkGrass>();
            lift.AddComponent<GroundworkPart>();
            GroundworkJumper rider = stage.Add<GroundworkJumper>(0, 0.1f, 0);
            Stage.Send("OnEnable");
            for (int tick = 0; tick < 100; tick++)
            {
                lift.transform.position += Vector3.up * 0.03f;
                stage.Run(1);
            }
            stage.Run(2);
            Expect.Near(3.1f, rider.transform.position.y, 0.05f);
            Expect.Near(3, stage.Host.World.Grass.GetPose(lawn.Id, 1).Position.Y, 0.01f);
            lift.SetActive(false);
            lift.Send("OnDestroy");
            stage.Run(2);
            Expect.Equal("", string.Join("; ", Debug.Errors));
        }
    }

    public static void InAMatchASwallowedHoleRespawnsAndASwallowedJumperIsDeactivated()
    {
        using (var stage = new Stage())
        {
            stage.Host.gameObject.Send("Reset");
            GroundworkHole large = stage.Add<GroundworkHole>(0, 0, 0);
            large.Hole.Radius = 2;
            GroundworkHole small = stage.Add<GroundworkHole>(4, 0, 0);
            small.Hole.RespawnTime = 4;
            int losses = 0;
            small.Swallowed.AddListener(() => losses++);
            GroundworkJumper bystander = stage.Add<GroundworkJumper>(9, 0, 0);
            Stage.Send("OnEnable");
            large.Steer(new Vector3(3, 0, 0));
            stage.Run(150);
            large.Steer(Vector3.zero);
            Expect.That(losses == 1 && small.State.Closed, "the small hole to be closed");
            stage.Run(200);
            Expect.That(!small.State.Closed && !bystander.gameObject.activeSelf, "a respawn, and the jumper gone");
            small.RimColor = new Color(0, 1, 0);
            Camera.onPreCull(stage.Camera);
            Vector4[] farToNear = Shader.Arrays["u_hole_colors"];
            Expect.That(farToNear[0].y == 0 && farToNear[1].y == 1, "a green rim for the small and nearer hole alone");
            large.NewRound();
            Expect.That(large.State.Score == 0 && large.State.TargetRadius == 2, "a fresh start");
            Expect.Equal("", string.Join("; ", Debug.Errors));
        }
    }

    static void Send(this MonoBehaviour component, string message) => GameObject.SendTo(component, message);

    static void BakeAlso(Vector3 min, Vector3 max)
    {
        var vertices = new List<Vector3>(NavMesh.Baked.vertices)
        {
            min, new Vector3(min.x, min.y, max.z), max, new Vector3(max.x, min.y, min.z),
        };
        var indices = new List<int>(NavMesh.Baked.indices) { 4, 5, 6, 4, 6, 7 };
        NavMesh.Baked = new NavMeshTriangulation { vertices = vertices.ToArray(), indices = indices.ToArray(), areas = new int[4] };
    }
}
