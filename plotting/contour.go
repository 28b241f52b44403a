package plotting

import (
	"maps"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A contourLine is the paths along which a score has some value.
type contourLine struct {
	name  string
	style draw.LineStyle
	paths [][][2]float64
}

func (l contourLine) plot(c draw.Canvas, at func(x, y float64) vg.Point) {
	for _, path := range l.paths {
		points := make([]vg.Point, len(path))
		for i, p := range path {
			points[i] = at(p[0], p[1])
		}
		c.StrokeLines(l.style, c.ClipLinesXY(points)...)
	}
}

// contours traces where the scores at the window's corners cross a level, by
// marching squares. Pieces are joined into paths, so that dashes run on.
func (w window) contours(scores []float64, level float64) (paths [][][2]float64) {
	const stride = cellsAcross + 1
	type edge [2]int // The corner above the level, then the one that is not.
	next, isReached := map[edge]edge{}, map[edge]bool{}
	for cell := range cellsAcross * cellsDown {
		first := cell/cellsAcross*stride + cell%cellsAcross
		round := [5]int{first, first + 1, first + stride + 1, first + stride, first}
		var down, up []edge
		for i, a := range round[:4] {
			switch b := round[i+1]; {
			case scores[a] > level && scores[b] <= level:
				down = append(down, edge{a, b})
			case scores[a] <= level && scores[b] > level:
				up = append(up, edge{b, a})
			}
		}
		for i := range min(len(down), len(up)) {
			next[down[i]], isReached[up[i]] = up[i], true
		}
	}
	crossing := func(e edge) (p [2]float64) {
		t := (scores[e[0]] - level) / (scores[e[0]] - scores[e[1]])
		between := func(a, b int) float64 { return float64(a) + t*float64(b-a) }
		p[0], p[1] = w.at(between(e[0]%stride, e[1]%stride), between(e[0]/stride, e[1]/stride))
		return p
	}
	starts := slices.SortedFunc(maps.Keys(next), func(a, b edge) int { return slices.Compare(a[:], b[:]) })
	for _, loops := range []bool{false, true} { // Open paths first, from their ends.
		for _, e := range starts {
			if _, left := next[e]; !left || isReached[e] && !loops {
				continue
			}
			path := [][2]float64{crossing(e)}
			for to, ok := next[e]; ok; to, ok = next[e] {
				delete(next, e)
				e, path = to, append(path, crossing(to))
			}
			paths = append(paths, path)
		}
	}
	return paths
}
