package input

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/isogloss/isogloss/internal/file/checksum"
)

// Store is where data sets lie on this machine.
type Store struct {
	// Given is the user's own data folder, which is never written to. It may be empty.
	Given string
	// Downloads is the folder for files that Given lacks.
	Downloads string
	// Progress, if set, returns a writer that sees a download's bytes.
	Progress func(name string, bytes int64) io.WriteCloser
	// Pause is the wait before the first retry, and doubles. The default is a second.
	Pause time.Duration
}

// Path returns where a file lies once Fetch has succeeded.
func (s Store) Path(file Listed) string {
	if given := filepath.Join(s.Given, file.Name()); s.Given != "" {
		if _, err := os.Stat(given); err == nil {
			return given
		}
	}
	return filepath.Join(s.Downloads, file.Name())
}

// Fetch verifies files, and downloads those that are missing or were damaged.
func (s Store) Fetch(ctx context.Context, files []Listed) error {
	var missing []Listed
	for _, file := range files {
		path := s.Path(file)
		sum, err := checksum.File(path)
		switch {
		case err == nil && sum == file.SHA256:
		case path == filepath.Join(s.Downloads, file.Name()):
			missing = append(missing, file)
		case err != nil:
			return err
		default:
			return fmt.Errorf("%s is not the pinned file: its SHA-256 is %s, not %s; replace it with %s",
				path, sum, file.SHA256, file.URL)
		}
	}
	for i, file := range missing {
		if err := s.download(ctx, file); err != nil {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			return fmt.Errorf("cannot download %s: %w\n%s", file.Name(), err, byHand(missing[i:]))
		}
	}
	return nil
}

func byHand(files []Listed) string {
	var out strings.Builder
	out.WriteString("To work offline, fetch these files elsewhere, put them in one folder under these names,\n" +
		"and set ISOGLOSS_DATA to that folder:")
	for _, file := range files {
		fmt.Fprintf(&out, "\n  %s  from  %s", file.Name(), file.URL)
	}
	return out.String()
}
