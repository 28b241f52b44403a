package main

// A task is one piece of work, which each contestant does on the same files.
type task struct {
	Name string
	// Kind is product, svm, perceptron, sweep or csv. Data names a maker.
	Kind, Data string
	Kernel     string
	Sigmas     []float64
	// Once marks work too long to repeat.
	Once bool
	// Who is the contestant, and Dir holds the data.
	Who, Dir string

	rivals []string
	rounds int // Turns for each contestant, where a busy moment could decide a close race.
}

// The contestants. Plain is this library without vector instructions.
const ours, plain, numpy, sklearn, intelex, pandas = "ours", "plain Go", "NumPy", "scikit-learn", "intelex", "pandas"

var (
	both   = []string{sklearn, intelex}
	alone  = []string{sklearn}
	sigmas = []float64{2, 3, 4, 5, 6, 8, 10, 13, 16, 20}
)

var tasks = []task{
	{Name: "Float64 products, 4000×784 by 784×4000", Kind: "product", Data: "normal", rounds: 3, rivals: []string{numpy, plain}},
	{Name: "RBF, 10,000 MNIST rows", Kind: "svm", Data: "mnist", Kernel: "rbf", rivals: []string{sklearn, intelex, plain}},
	{Name: "Laplace σ=10, 10,000 MNIST rows", Kind: "svm", Data: "mnist", Kernel: "laplace", Sigmas: []float64{10}, rivals: []string{sklearn, plain}},
	{Name: "RBF, the same with pixels 0–255", Kind: "svm", Data: "raw", Kernel: "rbf", rivals: alone},
	{Name: "RBF, all 60,000 MNIST rows", Kind: "svm", Data: "all", Kernel: "rbf", Once: true, rivals: []string{intelex}},
	{Name: "Perceptron, 42,000 rows × 20 epochs", Kind: "perceptron", Data: "kaggle", rivals: []string{sklearn, plain}},
	{Name: "10 σ × 5 folds, 3,000 MNIST rows", Kind: "sweep", Data: "few", Sigmas: sigmas, rivals: alone},
	{Name: "Dense, 20,000×8, 3 classes", Kind: "svm", Data: "narrow", Kernel: "rbf", rivals: both},
	{Name: "Wide, 400×20,000, 4 classes", Kind: "svm", Data: "wide", Kernel: "rbf", rivals: both},
	{Name: "Two classes, 10,000×100", Kind: "svm", Data: "two", Kernel: "rbf", rivals: []string{sklearn, intelex, plain}},
	{Name: "Two classes, linear, 3,000×20", Kind: "svm", Data: "overlap", Kernel: "linear", rivals: both},
	{Name: "0/1 features, 6,000×500, 2 classes", Kind: "svm", Data: "bits", Kernel: "rbf", rivals: both},
	{Name: "100 classes, 6,000×64", Kind: "svm", Data: "many", Kernel: "rbf", rivals: alone},
	{Name: "Iris, 120×4", Kind: "svm", Data: "iris", Kernel: "rbf", rivals: alone},
	{Name: "CSV, 42,000×785", Kind: "csv", Data: "kaggle", rivals: []string{pandas}},
}

// A result is what a contestant reports.
type result struct {
	// Fit and Predict are the best times, in seconds.
	Fit, Predict float64
	// Answers are predictions, or else numbers that sum the result up.
	Answers  []float64
	Accuracy float64
	PeakMB   float64
}
