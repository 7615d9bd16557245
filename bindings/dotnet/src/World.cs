using System;

namespace Groundwork
{
    /// <summary>
    /// Steps all five mechanics at a fixed tick, applies the rules between them, and can be saved,
    /// restored and hashed. Its space and systems are disposed of with it, and only with it.
    /// </summary>
    public sealed partial class World
    {
        /// <summary>The level as it stands now, with its parts and targets.</summary>
        public LevelSpace Space { get; private set; }

        /// <summary>Fire that crawls over the level.</summary>
        public FireSystem Fire { get; private set; }

        /// <summary>Bolts and chains.</summary>
        public LightningSystem Lightning { get; private set; }

        /// <summary>Characters that walk and jump.</summary>
        public JumpSystem Jump { get; private set; }

        /// <summary>Holes, and the bodies that they swallow.</summary>
        public HoleSystem Hole { get; private set; }

        /// <summary>Fields of grass.</summary>
        public GrassSystem Grass { get; private set; }

        /// <summary>A snapshot in a new array.</summary>
        public byte[] Save() => Save(new Buffer<byte>()).ToArray();

        internal override void DisposeViews()
        {
            foreach (NativeObject view in new NativeObject[] { Space, Fire, Lightning, Jump, Hole, Grass })
            {
                view.Dispose();
            }
        }

        void OpenViews()
        {
            Space = new LevelSpace(this, Native.gw_world_space(handle));
            Fire = new FireSystem(this, Native.gw_world_fire(handle));
            Lightning = new LightningSystem(this, Native.gw_world_lightning(handle));
            Jump = new JumpSystem(this, Native.gw_world_jump(handle));
            Hole = new HoleSystem(this, Native.gw_world_hole(handle));
            Grass = new GrassSystem(this, Native.gw_world_grass(handle));
        }
    }

    /// <summary>The native library.</summary>
    public static class Library
    {
        /// <summary>Of the one that was loaded.</summary>
        public static Version Version
        {
            get
            {
                int packed = Native.gw_version();
                return new Version(packed / 10000, packed / 100 % 100, packed % 100);
            }
        }
    }
}
