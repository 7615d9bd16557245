using System.Linq;
using UnityEngine;

namespace Groundwork.Components
{
    /// <summary>
    /// A field of grass on the ground, inside a box that is centred here. On the same object as a
    /// GroundworkPart it grows on all of that part instead, and rides it.
    /// </summary>
    [AddComponentMenu("Groundwork/Grass")]
    public sealed class GroundworkGrass : GroundworkBehaviour
    {
        [Tooltip("In metres, along the world's axes. Read when it joins the world.")]
        public Vector3 Size = new Vector3(20, 4, 20);

        [Tooltip("The materials of GroundworkSurface that it grows on; none for all.")]
        public byte[] Materials = new byte[0];

        [Tooltip("Optional, for the sprite style. Import it with sRGB off.")]
        public Texture2D Sprite;

        [Tooltip("Optional, for the sprite style. Import it as a Default texture, with sRGB off.")]
        public Texture2D NormalMap;

        public GrassParams Grass = new GrassParams();

        GrassDrawer meshes;
        GroundworkPart part;
        Thing ridden;
        GrassLayout layout;

        /// <summary>For <c>World.Grass</c>, which presses, cuts, burns and samples all fields.</summary>
        public FieldId Id { get; private set; }

        /// <summary>The rows down to Seed lay the field out, and need it disabled and enabled.</summary>
        public override void Retune()
        {
            if (meshes != null)
            {
                World.Grass.SetParams(Id, Grass);
                meshes.Dispose();
                meshes = new GrassDrawer(World.Grass, Id);
            }
        }

        internal override bool IsOutOfDate => ThingOf(part) != ridden;

        internal override void Add()
        {
            part = GetComponent<GroundworkPart>();
            ridden = Joined(part);
            if (part == null)
            {
                Id = World.Grass.ScatterMasked(Box.Around(transform.position, Size), Materials, null, 0, Grass);
            }
            else if (!ridden.IsNone)
            {
                layout = GrassLayout.CreateForPart(part.Shape, Grass, materials: Materials);
                Id = World.Grass.AddToPart(part.Id, layout);
            }
            meshes = Id.IsNone ? null : new GrassDrawer(World.Grass, Id);
        }

        internal override void Remove()
        {
            meshes?.Dispose();
            // A field has gone with its part, or soon will.
            if (World.Grass.GetFields(new Buffer<FieldId>()).Contains(Id))
            {
                World.Grass.Remove(Id);
            }
            if (layout != null)
            {
                World.Grass.ReleaseLayout(layout);
                layout.Dispose();
            }
            layout = null;
            Id = default(FieldId);
        }

        internal override void Draw(WorldDrawer drawer) => meshes?.Draw(drawer, Sprite, NormalMap);

        void OnDrawGizmosSelected()
        {
            Gizmos.color = new Color(0.4f, 0.9f, 0.2f);
            Gizmos.DrawWireCube(transform.position, Size);
        }
    }
}
