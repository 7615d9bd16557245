using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Groundwork;
using Groundwork.Components;
using UnityEditor;
using UnityEngine;

static class ComponentTests
{
    static readonly Regex ShaderInput =
        new Regex(@"^(?:uniform \w+|ByteAddressBuffer|Texture2D\S*) (\w+)", RegexOptions.Multiline);

    public static void TheLevelIsTheCollidersThatStayPut()
    {
        using (var stage = new Stage())
        {
            BoxCollider wall = stage.Add<BoxCollider>(5, 1, 0);
            wall.transform.localScale = new Vector3(1, 2, 6);
            wall.transform.rotation = Quaternion.LookRotation(new Vector3(1, 0, 0));
            wall.gameObject.AddComponent<GroundworkSurface>().Material = 3;
            stage.Add<TerrainCollider>(100, 1, 0).terrainData = new TerrainData { size = new Vector3(10, 4, 10) };
            stage.Add<SphereCollider>(-5, 1, 0);
            stage.Add<BoxCollider>(0, 1, 5).isTrigger = true;
            stage.Add<BoxCollider>(0, 1, 7).gameObject.layer = 4;
            stage.AddCrate(0, 9);
            GroundworkPart lift = stage.Add<BoxCollider>(-9, 1, 0).gameObject.AddComponent<GroundworkPart>();
            Stage.Send("OnEnable");
            lift.transform.position = new Vector3(-12, 3, 0);
            stage.Run(1);

            Func<float, float, Hit> drop =
                (x, z) => stage.Host.World.Space.Raycast(new Vec3(x, 9, z), new Vec3(x, -1, z));
            Expect.Equal(3, drop(7.9f, 0.4f).Material);
            Expect.Near(3, drop(105, 5).Position.Y);
            Expect.Near(1.5f, drop(-5, 0).Position.Y);
            Expect.Near(3.5f, drop(-12, 0).Position.Y);
            Expect.Near(
                0, drop(0, 5).Position.Y + drop(0, 7).Position.Y + drop(0, 9).Position.Y + drop(-9, 0).Position.Y);
        }
    }

    public static void AllFiveMechanicsPlay()
    {
        using (var stage = new Stage())
        {
            float burns = 0, shocks = 0;
            bool swallowed = false;
            stage.Add<GroundworkGrass>(-15, 0, 0).Size = new Vector3(6, 2, 6);
            stage.Add<GroundworkFire>(-15, 0, 0).Fire.Rings = 3;
            stage.Add<GroundworkTarget>(-15, 0.5f, 0).Damaged.AddListener(amount => burns += amount);
            stage.Add<GroundworkTarget>(0, 1, 22).Damaged.AddListener(amount => shocks += amount);
            GroundworkLightning caster = stage.Add<GroundworkLightning>(0, 1, 25);
            GroundworkJumper hero = stage.Add<GroundworkJumper>(0, 0, 0);
            hero.Stages[0].Distance = 5;
            GroundworkHole hole = stage.Add<GroundworkHole>(10, 0, 0);
            GroundworkHole smaller = stage.Add<GroundworkHole>(12, 0, 0);
            smaller.Hole.Radius = 0.2f;
            GroundworkProp crate = stage.AddCrate(14, 0);
            crate.Swallowed.AddListener(() => swallowed = true);
            Stage.Send("OnEnable");
            caster.Cast();
            hero.Jump();
            hole.Steer(new Vector3(2, 0, 0));
            stage.Run(100);
            hole.Steer(Vector3.zero);
            stage.Run(100);

            Expect.That(burns > 0 && stage.Host.World.Grass.SampleAt(new Vec3(-15, 0, 0)).Burnt > 0.5f, "a fire");
            Expect.Near(caster.Chain.Damage, shocks);
            Expect.Near(new Vec3(0, 0, 5), hero.transform.position, 0.01f);
            Expect.Near(new Vec3(14, 0, 0), hole.transform.position, 0.01f);
            Expect.That(swallowed && !crate.gameObject.activeSelf && !smaller.gameObject.activeSelf, "both swallowed");
            Expect.That(
                crate.gameObject.layer == 0 && crate.GetComponent<Rigidbody>().excludeLayers == 0,
                "the crate's own layers back");
            Expect.Equal("", string.Join("; ", Debug.Errors));
        }
    }

    public static void WhatIsRefusedIsNamedAndTheRestGoesOn()
    {
        using (var stage = new Stage())
        {
            stage.Add<MeshCollider>(0, 0, 0).sharedMesh = new Mesh { isReadable = false };
            GroundworkJumper lost = stage.Add<GroundworkJumper>(0, 90, 0);
            stage.Add<Rigidbody>(0, 0, 0).gameObject.AddComponent<GroundworkProp>();
            GroundworkHole hole = stage.Add<GroundworkHole>(0, 0, 0);
            GroundworkTarget fallen = stage.Add<GroundworkTarget>(0, 0, 0);
            UnityEngine.AI.NavMesh.Baked.indices = null;
            stage.Host.gameObject.Send("OnEnable");
            fallen.transform.position = Vector3.up * -1e6f;
            stage.Run(2);
            Expect.Equal(2, stage.Host.World.Tick);
            Expect.Equal(
                "MeshCollider GroundworkJumper: Rigidbody: GroundworkTarget",
                string.Join(" ", Debug.Errors.Select(error => error.Split(' ')[0])));
            Expect.Throws<InvalidOperationException>(lost.Jump);
            Expect.That(hole.IsInWorld, "the hole to have joined");
        }
    }

    public static void TheExampleLightsALanding()
    {
        using (var stage = new Stage())
        {
            Stomper stomper = stage.Add<Stomper>(0, 0, 0);
            stomper.World = stage.Host;
            stomper.Jumper = stage.Add<GroundworkJumper>(0, 0, 0);
            stomper.Fire = stage.Add<GroundworkFire>(0, 0, 0);
            stomper.Fire.IgniteOnEnable = false;
            Stage.Send("OnEnable");
            stomper.Jumper.JumpTo(new Vector3(20, 0, 0));
            stage.Run(200);
            Func<float, float> delayAt = x => stage.Host.World.Fire.ForecastPoint(new Vec3(x, 0.3f, 0), 1, 0);
            Expect.That(delayAt(20) == 0 && delayAt(0) < 0, "fire at the landing alone");
        }
    }

    public static void AHandlerMayCloseTheWorld()
    {
        using (var stage = new Stage())
        {
            GroundworkFire fire = stage.Add<GroundworkFire>(0, 0, 0);
            stage.Host.Happened += happened => stage.Host.gameObject.SetActive(false);
            Stage.Send("OnEnable");
            stage.Run(2);
            Expect.That(GroundworkWorld.Current == null && !fire.IsInWorld, "all to have left");
            stage.Host.gameObject.SetActive(true);
            Expect.That(fire.IsInWorld, "the fire to join again");
        }
    }

    public static void EveryShaderIsDrawnWithAllThatItReadsAndNoGarbage()
    {
        var drawn = new HashSet<string>();
        using (var stage = new Stage())
        {
            stage.Add<GroundworkGrass>(0, 0, 0).Size = new Vector3(4, 2, 4);
            stage.Add<GroundworkGrass>(0, 0, 15).Grass.Style = GrassStyle.Sprite;
            stage.Add<GroundworkFire>(0, 0, 0);
            stage.Add<GroundworkHole>(20, 0, 0);
            stage.Add<GroundworkLiquid>(-20, 1, 0);
            GroundworkFire grenade = stage.Add<GroundworkFire>(-20, 1, -20);
            grenade.IgniteOnEnable = false;
            GroundworkFuel torch = stage.AddCrate(10, -20).gameObject.AddComponent<GroundworkFuel>();
            GroundworkLightning caster = stage.Add<GroundworkLightning>(0, 5, 0);
            Stage.Send("OnEnable");
            grenade.Smoke(2, 5);
            torch.Ignite();
            caster.Strike(Vector3.zero);
            stage.Run(10);
            Graphics.Drawn = how =>
            {
                drawn.Add(Path.GetFileName(how.material.shader.name));
                foreach (Match read in ShaderInput.Matches(how.material.shader.Source))
                {
                    string name = read.Groups[1].Value;
                    Expect.That(
                        how.matProps.Names.Contains(name) || Shader.Globals.Contains(name),
                        $"{name} for {how.material.shader.name}");
                }
            };
            Camera.onPreCull(stage.Camera);

            Graphics.Drawn = null;
            long before = GC.GetAllocatedBytesForCurrentThread();
            Camera.onPreCull(stage.Camera);
            Expect.Equal(0L, GC.GetAllocatedBytesForCurrentThread() - before, "bytes:");
        }
        IEnumerable<string> shipped =
            Directory.GetFiles("package/Shaders/Resources/Groundwork", "*.shader")
                .Select(Path.GetFileNameWithoutExtension);
        Expect.Equal(string.Join(" ", shipped.OrderBy(name => name)), string.Join(" ", drawn.OrderBy(name => name)));
        Expect.That(GraphicsBuffer.Alive == 0 && Camera.onPreCull == null, "nothing left behind");
    }

    public static void APreviewShowsAllAndLeavesTheSceneAlone()
    {
        using (var stage = new Stage(playing: false))
        {
            GroundworkFire fire = stage.Add<GroundworkFire>(0, 0, 0);
            stage.Add<GroundworkLightning>(0, 5, 0);
            stage.Add<GroundworkJumper>(10, 0, 0);
            stage.Add<GroundworkHole>(20, 0, 0);
            stage.Add<GroundworkHole>(20, 0, 0).Hole.Radius = 0.2f;
            GroundworkProp crate = stage.AddCrate(20, 0);
            int objects = GameObject.All.Count;
            Type.GetType("Groundwork.Editors.Preview, Groundwork.Editors", true)
                .GetMethod("Toggle", BindingFlags.Static | BindingFlags.NonPublic).Invoke(null, null);
            int flames = FlamesAfterASecond(stage);
            Stage.Send("OnDrawGizmos");
            Expect.That(flames > 50 && Gizmos.Lines > 0, "a fire and a jump's arc");

            fire.Fire.Rings = 1;
            var changes = new ObjectChangeEventStream();
            ObjectChangeEvents.changesPublished(ref changes);
            Expect.That(FlamesAfterASecond(stage) < 20, "a fresh and smaller fire");
            Expect.That(
                GameObject.All.Count == objects && GameObject.All.All(each => each.activeSelf && each.layer == 0),
                "the scene as it was");
            EditorApplication.playModeStateChanged(PlayModeStateChange.ExitingEditMode);
            Expect.That(GroundworkWorld.Current == null && !crate.IsInWorld, "the preview to have ended");
        }
    }

    static int FlamesAfterASecond(Stage stage)
    {
        for (int frame = 0; frame < 26; frame++)
        {
            EditorApplication.timeSinceStartup += 0.05;
            EditorApplication.update();
        }
        return stage.Host.World.Fire.DrawFlames(1, new Buffer<Flame>()).Count;
    }
}
