// Package prepared tells a learner, through its context, how its training rows
// were imputed and scaled, so that it can treat its held-out rows alike.
//
// D is *mlgo.Dataset, which this package cannot name, as mlgo imports it.
package prepared
