using System;
using System.Collections.Generic;
using Groundwork.Hosting;
using UnityEngine;

namespace Groundwork.Components
{
    /// <summary>
    /// Builds a world from the loaded scenes' colliders and navmesh, steps it in FixedUpdate, and
    /// draws it. The other components join the one that is enabled.
    /// </summary>
    // After NavMeshSurface has added its data, and before the game's own scripts.
    [DefaultExecutionOrder(-100), DisallowMultipleComponent, AddComponentMenu("Groundwork/World")]
    public sealed class GroundworkWorld : MonoBehaviour
    {
        const int IgnoreRaycastLayer = 2, EditorPreviewLayer = 31, LeastShaderLevel = 45;

        [Tooltip("Colliders on these layers make the level, unless they are triggers or move.")]
        public LayerMask LevelLayers = 1;

        [Tooltip("Those of the level's layers that hold only walls. A prop in a hole still meets them.")]
        public LayerMask WallLayers;

        [Tooltip("How well each material of a GroundworkSurface burns, by its number. Others are 1.")]
        public float[] Flammability = { 1 };

        [Tooltip("The fuel of each material, and whether it conducts, by its number. Others have neither.")]
        public MaterialParams[] Materials = new MaterialParams[0];

        [Tooltip("For the colliders of holes alone. On Ignore Raycast (2), default queries do not see them."), Range(0, 31)]
        public int PieceLayer = IgnoreRaycastLayer;

        [Tooltip("A spare layer, for props while they are over a hole."), Range(0, 31)]
        public int BusyLayer = 30;

        [Tooltip("Rolls bright colours off. Clear it if your pipeline tone-maps.")]
        public bool ToneMap = true;

        [Tooltip("Draws each mechanic's debug view as gizmos.")]
        public bool DebugLines;

        [Tooltip("Read when the world opens. The tick rate is replaced by that of Fixed Timestep.")]
        public Config Config = new Config();

        // A GroundworkTarget makes anything a target, so the world need make none of its own.
        public RuleParams Rules = new RuleParams { CharactersAreTargets = false, BodiesAreTargets = false };
        public FireSystemParams Fire = new FireSystemParams();
        public LightningSystemParams Lightning = new LightningSystemParams();

        internal readonly List<GroundworkBehaviour> Members = new List<GroundworkBehaviour>();
        internal readonly Dictionary<Thing, GroundworkThing> Things = new Dictionary<Thing, GroundworkThing>();
        internal readonly Dictionary<Thing, GroundworkFuel> Fuels = new Dictionary<Thing, GroundworkFuel>();
        internal readonly Dictionary<HoleId, GroundworkHole> Holes = new Dictionary<HoleId, GroundworkHole>();

        readonly Buffer<GameEvent> events = new Buffer<GameEvent>();
        readonly Buffer<BodyOrder> orders = new Buffer<BodyOrder>();
        WorldDrawer drawer;
        HolePieces pieces;

        /// <summary>Every event, after the step that made it.</summary>
        public event Action<GameEvent> Happened;

        /// <summary>The one that is open, or null.</summary>
        public static GroundworkWorld Current { get; private set; }

        /// <summary>The whole API. Null while this is disabled.</summary>
        public World World { get; private set; }

        /// <summary>How far this frame is between the last two ticks.</summary>
        public float Alpha => Application.isPlaying
            ? FixedStep.Alpha(Time.timeAsDouble, Time.fixedTimeAsDouble, Time.fixedDeltaTime)
            : World.Alpha;

        internal HoleLayers Layers { get; private set; }

        void OnEnable() => Open();

        void OnDisable() => Close();

        void FixedUpdate() => Step();

        // The editor calls this for a component that is new, so a scene that was saved keeps its rules.
        void Reset()
        {
            Rules = RuleParams.Preset(Preset.Dynamic);
            Rules.CharactersAreTargets = Rules.BodiesAreTargets = false;
        }

        void OnValidate()
        {
            if (World != null)
            {
                Retune();
            }
        }

        void OnDrawGizmos()
        {
            if (World != null && DebugLines)
            {
                DebugGizmos.Draw(World);
            }
        }

        /// <summary>The component of a thing that an event or a cast names, or null.</summary>
        public GroundworkThing Find(Thing thing) => Things.TryGetValue(thing, out GroundworkThing found) ? found : null;

        /// <summary>Applies changes made by a script to the rules, settings and materials.</summary>
        public void Retune()
        {
            World.SetRules(Rules);
            if (!World.Lightning.IsLeftOut)
            {
                World.Lightning.SetSystemParams(Lightning);
            }
            if (World.Fire.IsLeftOut)
            {
                return;
            }
            World.Fire.SetSystemParams(Fire);
            for (int material = 0; material < Flammability.Length; material++)
            {
                World.Fire.SetFlammability(material, Flammability[material]);
            }
            for (int material = 0; material < Materials.Length; material++)
            {
                World.Fire.SetMaterial(material, Materials[material]);
            }
        }

        internal void Open()
        {
            if (Current != null)
            {
                Debug.LogError($"Only one GroundworkWorld may be enabled, and {Current.name} is.", this);
                return;
            }
            Config config = Config.Clone();
            config.TickRate = FixedStep.TickRate(Time.fixedDeltaTime);
            if (!TryToCreate(config))
            {
                return;
            }
            Current = this;
            pieces = new HolePieces(Layers);
            drawer = SystemInfo.graphicsShaderLevel >= LeastShaderLevel ? new WorldDrawer(this, config.TickRate) : null;
            WarnOfSettings();
            Retune();
            // The ground comes before what stands on it.
            List<GroundworkBehaviour> all = SceneGeometry.Active<GroundworkBehaviour>(gameObject.scene);
            all.FindAll(member => member is GroundworkTile).ForEach(tile => tile.Join(this));
            all.ForEach(member => member.Join(this));
        }

        bool TryToCreate(Config config)
        {
            try
            {
                Layers = new HoleLayers(LevelLayers, WallLayers, PieceLayer, BusyLayer);
                using (Level level = SceneGeometry.StaticLevel(this))
                using (Navmesh navmesh = SceneGeometry.BakedNavmesh(this))
                {
                    World = new World(level, navmesh, config);
                }
            }
            catch (GroundworkException refusal)
            {
                Debug.LogError($"{name}: {refusal.Message}", this);
            }
            catch (DllNotFoundException)
            {
                Debug.LogError(
                    $"Groundwork has no plug-in for {Application.platform}. On Android, set Player Settings > " +
                    "Scripting Backend to IL2CPP. For macOS, pack the package where zig is on the PATH.", this);
            }
            return World != null;
        }

        void WarnOfSettings()
        {
            if (PieceLayer == EditorPreviewLayer || BusyLayer == EditorPreviewLayer)
            {
                string setting = PieceLayer == EditorPreviewLayer ? "Piece Layer" : "Busy Layer";
                Debug.LogWarning($"{name}: {setting} is 31, which the editor keeps for itself. Choose another.", this);
            }
            Collider sharing = World.Hole.IsLeftOut ? null : SceneGeometry.Active<Collider>(gameObject.scene)
                .Find(each => SceneGeometry.IsSolid(each) && each.gameObject.layer == PieceLayer);
            if (sharing != null)
            {
                Debug.LogWarning(
                    $"{sharing.name} is on the Piece Layer of {name}, so a prop at a hole's rim passes through it. " +
                    "Move it, or choose a spare Piece Layer.", sharing);
            }
            if (drawer == null && !Application.isBatchMode)
            {
                Debug.LogWarning(
                    $"{name} runs but draws nothing: its shaders need model 4.5, which this Graphics API lacks.", this);
            }
        }

        internal void Close()
        {
            if (World == null)
            {
                return;
            }
            foreach (GroundworkBehaviour member in Members.ToArray())
            {
                member.Leave();
            }
            drawer?.Dispose();
            pieces.Dispose();
            World.Dispose();
            World = null;
            Current = null;
        }

        internal void Step()
        {
            if (World == null)
            {
                return;
            }
            for (int i = Members.Count - 1; i >= 0; i--)
            {
                Members[i].PrepareOrLeave();
            }
            World.Step();
            if (Application.isPlaying && !World.Hole.IsLeftOut)
            {
                DrivePhysics();
            }
            foreach (GameEvent happened in World.GetEvents(events))
            {
                if (Holes.TryGetValue(happened.SwallowedHole, out GroundworkHole hole))
                {
                    hole.BeSwallowed();
                }
                if (Application.isPlaying)
                {
                    Deliver(happened);
                }
            }
        }

        void DrivePhysics()
        {
            foreach (BodyOrder order in World.Hole.GetOrders(orders))
            {
                (Find(order.Body) as GroundworkProp)?.Obey(order);
            }
            pieces.Place(World.Hole, orders);
        }

        // A handler may disable anything, this included.
        void Deliver(GameEvent happened)
        {
            Find(happened.Target)?.Hear(happened);
            Find(happened.Body)?.Hear(happened);
            Find(happened.Character)?.Hear(happened);
            if (!happened.Thing.IsNone && Fuels.TryGetValue(happened.Thing, out GroundworkFuel fuel))
            {
                fuel.Hear(happened);
            }
            Happened?.Invoke(happened);
        }
    }
}
