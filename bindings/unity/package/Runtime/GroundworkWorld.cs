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
        [Tooltip("Colliders on these layers make the level, unless they are triggers or move.")]
        public LayerMask LevelLayers = 1;

        [Tooltip("Those of the level's layers that hold only walls. A prop in a hole still meets them.")]
        public LayerMask WallLayers;

        [Tooltip("How well each material of a GroundworkSurface burns, by its number. Others are 1.")]
        public float[] Flammability = { 1 };

        [Tooltip("A spare layer, for the colliders of holes."), Range(0, 31)]
        public int PieceLayer = 30;

        [Tooltip("A spare layer, for props while they are over a hole."), Range(0, 31)]
        public int BusyLayer = 31;

        [Tooltip("Rolls bright colours off. Clear it if your pipeline tone-maps.")]
        public bool ToneMap = true;

        [Tooltip("Draws each mechanic's debug view as gizmos.")]
        public bool DebugLines;

        [Tooltip("Read when the world opens. The tick rate is replaced by that of Fixed Timestep.")]
        public Config Config = new Config();

        // A GroundworkTarget makes anything a target, so characters and props need no stand-ins.
        public RuleParams Rules = new RuleParams { CharactersAreTargets = false, BodiesAreTargets = false };
        public FireSystemParams Fire = new FireSystemParams();
        public LightningSystemParams Lightning = new LightningSystemParams();

        internal readonly List<GroundworkBehaviour> Members = new List<GroundworkBehaviour>();
        internal readonly Dictionary<TargetId, GroundworkTarget> Targets = new Dictionary<TargetId, GroundworkTarget>();
        internal readonly Dictionary<HoleId, GroundworkHole> Holes = new Dictionary<HoleId, GroundworkHole>();
        internal readonly Dictionary<BodyId, GroundworkProp> Props = new Dictionary<BodyId, GroundworkProp>();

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

        /// <summary>Applies changes made by a script to the rules, settings and flammability.</summary>
        public void Retune()
        {
            World.SetRules(Rules);
            World.Fire.SetSystemParams(Fire);
            World.Lightning.SetSystemParams(Lightning);
            for (int material = 0; material < Flammability.Length; material++)
            {
                World.Fire.SetFlammability(material, Flammability[material]);
            }
        }

        internal void Open()
        {
            if (Current != null)
            {
                Debug.LogError($"Only one GroundworkWorld may be enabled, and {Current.name} is.", this);
                return;
            }
            Layers = new HoleLayers(LevelLayers, WallLayers, PieceLayer, BusyLayer);
            Config config = Config.Clone();
            config.TickRate = FixedStep.TickRate(Time.fixedDeltaTime);
            using (Level level = SceneGeometry.StaticLevel(this))
            using (Navmesh navmesh = SceneGeometry.BakedNavmesh())
            {
                World = new World(level, navmesh, config);
            }
            Current = this;
            drawer = new WorldDrawer(this, config.TickRate);
            pieces = new HolePieces(Layers);
            Retune();
            foreach (GroundworkBehaviour member in SceneGeometry.Active<GroundworkBehaviour>(gameObject.scene))
            {
                member.Join(this);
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
            drawer.Dispose();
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
            if (Application.isPlaying)
            {
                DrivePhysics();
            }
            foreach (GameEvent happened in World.GetEvents(events))
            {
                if (Holes.TryGetValue(happened.SwallowedHole, out GroundworkHole hole))
                {
                    hole.Swallow();
                }
                if (Application.isPlaying)
                {
                    Deliver(happened);
                }
            }
        }

        void DrivePhysics()
        {
            bool anyInside = false;
            foreach (BodyOrder order in World.Hole.GetOrders(orders))
            {
                anyInside |= order.Inside;
                if (Props.TryGetValue(order.Body, out GroundworkProp prop))
                {
                    prop.Obey(order);
                }
            }
            pieces.Place(World.Hole, anyInside);
        }

        // A handler may disable anything, this included.
        void Deliver(GameEvent happened)
        {
            bool hurts = happened.Type == GameEventType.Damage;
            if (hurts && Targets.TryGetValue(happened.Target, out GroundworkTarget target))
            {
                target.Damaged.Invoke(happened.Amount);
            }
            if (Props.TryGetValue(happened.Body, out GroundworkProp prop))
            {
                prop.Swallow();
            }
            Happened?.Invoke(happened);
        }
    }
}
