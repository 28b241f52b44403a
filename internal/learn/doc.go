// Package learn holds what the learners have in common: the checks on their
// input, and the advice that does not depend on the algorithm.
package learn
