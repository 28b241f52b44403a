// Package browser opens pages in a headless Chromium or Firefox, for tests.
// A test that asks for a browser which is not installed is skipped, as it is
// under -short. Neither browser can look up a host's name.
package browser
