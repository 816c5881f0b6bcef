package draw

import (
	"cmp"
	"fmt"

	"skewscope/model/say"
)

// Scroll is a position in lines that may not all fit.
type Scroll struct {
	Offset int
	Page   int    // the lines in view when it was last drawn
	Keys   string // that move it, if not the arrows
}

// By moves the position. Drawing brings it back if it passes the end.
func (s *Scroll) By(lines int) { s.Offset = max(0, s.Offset+lines) }

// Follow moves as little as it takes to show the cursor, and returns the lines in view.
func (s *Scroll) Follow(cursor, total, height int) (from, to int) {
	s.Page = max(1, height)
	s.Offset = Clamp(s.Offset, cursor-s.Page+1, cursor)
	s.Offset = Clamp(s.Offset, 0, total-s.Page)
	return s.Offset, min(total, s.Offset+s.Page)
}

// Window returns the lines in view, and a caption if some are hidden.
func (s *Scroll) Window(total, height int) (from, to int, caption string) {
	s.Page = max(0, height)
	s.Offset = Clamp(s.Offset, 0, total-s.Page)
	from = s.Offset
	to = min(total, from+s.Page)
	if total > s.Page {
		caption = Faint(fmt.Sprintf("%s %s–%s of %s", cmp.Or(s.Keys, "↑↓"), say.Count(int64(from+1)), say.Count(int64(to)), say.Count(int64(total))))
	}
	return from, to, caption
}

// Box holds the lines that are in view in a box of some height.
func (s *Scroll) Box(title string, lines []string, height int) Box {
	from, to, caption := s.Window(len(lines), height-2)
	return Box{Title: title, Caption: caption, Lines: lines[from:to]}
}
