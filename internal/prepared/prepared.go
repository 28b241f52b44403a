package prepared

import "context"

type key struct{}

// With adds a step to those of ctx.
func With[D any](ctx context.Context, step func(D) (D, error)) context.Context {
	return context.WithValue(ctx, key{}, func(d D) (D, error) {
		d, err := Apply(ctx, d)
		if err != nil {
			return d, err
		}
		return step(d)
	})
}

// Apply takes d through the steps of ctx.
func Apply[D any](ctx context.Context, d D) (D, error) {
	if steps, ok := ctx.Value(key{}).(func(D) (D, error)); ok {
		return steps(d)
	}
	return d, nil
}
