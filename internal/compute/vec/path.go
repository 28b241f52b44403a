package vec

// A Path is a set of instructions to compute with. Each includes those before it.
type Path int

// The paths.
const (
	Plain  Path = iota
	AVX2        // with FMA
	AVX512      // F, DQ and BW
	VNNI        // AVX-512 with byte products
)

// String names the path.
func (p Path) String() string { return [...]string{"plain Go", "AVX2", "AVX-512", "AVX-512 VNNI"}[p] }

var path = best()

// Current returns the path in use.
func Current() Path { return path }

// EachPath calls f once with each path of this CPU in use. It is for tests:
// nothing else may be computing meanwhile.
func EachPath(f func(Path)) {
	defer func() { path = best() }()
	for path = Plain; path <= best(); path++ {
		f(path)
	}
}
