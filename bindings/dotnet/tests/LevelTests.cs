using System;
using System.Collections.Generic;
using System.Linq;
using static Wend.Tests.Expect;
using static Wend.Tests.Fixtures;

namespace Wend.Tests
{
    internal static class LevelTests
    {
        private static readonly byte[] Maze = System.Text.Encoding.UTF8.GetBytes("S.#E\n.x#.\n....\n");
        private static readonly NamedCost[] Costs = { new NamedCost { Terrain = "x", Cost = 7 } };

        public static void ALevelNamesItsPlacesAndTerrains()
        {
            if (WithoutIoIsRefused())
                return;
            using Level level = Level.Parse(Maze, new LevelOptions { Costs = Costs, Rules = new Rules { Moves = 4 } });
            Equal(("text", new Box(0, 0, 3, 2)), (level.Format, level.Cells.Box));
            Items(new[] { "start", "goal" }, level.PlaceNames);
            Equal(7, level.Map.Find(level.GetPlace("start"), level.GetPlace("goal")).Cost);
            byte terrain = level.Map.GetTerrain(level.FromCell((1, 1)));
            Equal(("x", 1L, 7.0), (level.GetTerrainName(terrain)!, level.GetTerrainCount(terrain),
                level.Map.DefaultMover.GetTerrainCost(terrain)));
            True(level.GetKindName(1) == null && level.GetKindCount(1) == 0 && level.Doors.Count == 0);
            level.Set(level.ToCell((2, 0)), ".");
            Equal(3, level.Map.Find((0, 0), (3, 0)).Cost);
            Refused(Status.ErrorNotFound, "cellar", () => level.GetPlace("cellar"));
            Refused(Status.ErrorNotFound, "no doors", () => level.SetDoor("gate", true));
            level.Map.Dispose();
            Throws<ObjectDisposedException>(() => _ = level.Format);
        }

        public static void FilesComeFromTheGame()
        {
            if (WithoutIoIsRefused())
                return;
            byte[] tiled = System.Text.Encoding.UTF8.GetBytes(
                "<map orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'>" +
                "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8' tilecount='1'/>" +
                "<layer name='Trees' width='2' height='1'><data encoding='csv'>0,1</data></layer></map>");
            var options = new LevelOptions { ReadFile = path => path == "forêt.tmx" ? tiled : null, Walls = "Trees" };
            using Level level = Level.Load("forêt.tmx", options);
            Items(new[] { ("Trees", 1L) }, level.Layers);
            True(level.Map.DefaultMover.OpenCount == 1 &&
                level.Notes.Any(note => note.Text.Contains("Trees", StringComparison.Ordinal)));
            Refused(Status.ErrorFile, "other.tmx", () => Level.Load("other.tmx", options));
            Throws<FormatException>(() =>
                Level.Load("a", new LevelOptions { ReadFile = _ => throw new FormatException() }));
        }

        public static void LevelsAndPicturesAreWritten()
        {
            if (WithoutIoIsRefused())
                return;
            string folder = System.IO.Directory.CreateDirectory(System.IO.Path.GetTempPath() + Guid.NewGuid()).FullName;
            using Level level = Level.Parse(Maze, new LevelOptions { Costs = Costs });
            True(level.Save(folder + "/maze.wend") > 0);
            using Map map = Map.Load(System.IO.File.ReadAllBytes(folder + "/maze.wend"));
            using var search = new Search(map);
            var picture = new Picture { Title = "Hedges", Path = search.Find((0, 0), (3, 0)), Search = search };
            picture.Trails = Square(0, 1);
            picture.Pins = new[] { new PicturePin { Place = (1, 1), Name = "Pond" } };
            map.SavePicture(folder + "/maze.svg", picture);
            string svg = System.IO.File.ReadAllText(folder + "/maze.svg");
            True(svg.Contains("Hedges", StringComparison.Ordinal) && svg.Contains("Pond", StringComparison.Ordinal));
            NavMesh.FromMesh(Yard).ExportObj(folder + "/yard.obj");
            Equal("obj", Level.Load(folder + "/yard.obj", new LevelOptions { NavMesh = true, Up = UpAxis.Z }).Format);
            System.IO.Directory.Delete(folder, true);
        }

        /// <summary>The check runs these both with and without wend-io, and says which it expects.</summary>
        private static bool WithoutIoIsRefused()
        {
            Equal(Environment.GetEnvironmentVariable("WEND_TEST_WITHOUT_IO") == null, Library.HasIo);
            if (!Library.HasIo)
                True(Throws<PlatformNotSupportedException>(() =>
                    Level.Parse(Maze)).Message.Contains("Map.Load", StringComparison.Ordinal));
            return !Library.HasIo;
        }
    }
}
