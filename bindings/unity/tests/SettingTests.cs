using System.Linq;
using Groundwork;
using Groundwork.Components;
using UnityEngine;

/// <summary>A set-up that cannot work names the setting to change.</summary>
static class SettingTests
{
    public static void GroundOnAnotherLayerNamesLevelLayers() =>
        ExpectMessage(stage => stage.Floor.gameObject.layer = 6, "Level Layers. Add layer 6");

    public static void TheEditorsOwnLayerIsWarnedOf() =>
        ExpectMessage(stage => stage.Host.BusyLayer = 31, "Busy Layer is 31");

    public static void AColliderOnThePieceLayerIsWarnedOf() =>
        ExpectMessage(stage => stage.Add<BoxCollider>(0, 0, 0).gameObject.layer = 2, "is on the Piece Layer");

    public static void WithoutShaderModel45TheWorldRunsAndSaysThatItDoesNotDraw() =>
        ExpectMessage(stage => SystemInfo.graphicsShaderLevel = 35, "model 4.5");

    public static void AWorldThatLeavesSystemsOutRunsAndDraws()
    {
        foreach (Systems kept in new[] { Systems.Fire, Systems.Lightning, Systems.Hole })
        {
            using (var stage = new Stage())
            {
                stage.Host.Config.Systems = kept;
                stage.Host.DebugLines = true;
                stage.AddCrate(0, 0).GetComponent<Rigidbody>().isKinematic = true;
                stage.Add<GroundworkGrass>(0, 0, 0);
                stage.Host.gameObject.Send("OnEnable");
                stage.Run(2);
                Camera.onPreCull(stage.Camera);
                Stage.Send("OnDrawGizmos");
                Expect.Equal("GroundworkGrass: systems leaves this world's GrassSystem out", Debug.Errors.Single());
            }
        }
    }

    public static void OnlyAWorldThatIsNewInTheEditorTakesTheDynamicRules()
    {
        using (var stage = new Stage())
        {
            Expect.That(!stage.Host.Rules.BottlesHitThings, "a saved scene to keep its rules");
            stage.Host.gameObject.Send("Reset");
            Expect.That(stage.Host.Rules.BottlesHitThings && !stage.Host.Rules.BodiesAreTargets, "the preset");
        }
    }

    internal static void ExpectMessage(System.Action<Stage> setUp, string words, bool opens = true)
    {
        using (var stage = new Stage())
        {
            setUp(stage);
            Stage.Send("OnEnable");
            stage.Run(2);
            Expect.That(Debug.Errors.Count == 1 && Debug.Errors[0].Contains(words), string.Join("; ", Debug.Errors));
            Expect.Equal(opens, stage.Host.World?.Tick == 2);
        }
    }
}

/// <summary>scripts/dotnet.sh runs this apart, where the native library cannot be found.</summary>
static class WithoutPlugin
{
    public static void TheConsoleNamesTheSetting() =>
        SettingTests.ExpectMessage(stage => { }, "Scripting Backend to IL2CPP", opens: false);
}
