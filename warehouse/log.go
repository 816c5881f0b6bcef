package warehouse

import (
	"log/slog"
	"time"
)

// LogStatement records a finished statement and its time. A nil log records nothing.
func LogStatement(log *slog.Logger, statement string, start time.Time, result Result, err error) {
	if log != nil {
		log.Info("statement", "took", time.Since(start).Round(time.Millisecond), "rows", len(result.Rows), "error", err, "sql", statement)
	}
}
