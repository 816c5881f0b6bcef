package diagnose

import (
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
)

// checkCap looks for a batch that is too big. A key with NULLs is judged on its other rows, which are what the tile loads.
func (d *Diagnosis) checkCap() {
	p := d.Plan.Profile
	switch {
	case !p.Size.Known() && p.Rows > 0:
		d.skip(OverByRows, NoSize, Figures{})
	case p.Size.Bytes < d.Plan.Settings.Cap || p.Rows == 0:
		d.ruleOut(OverByRows, TableFits, Figures{WorstBytes: p.Size.Bytes})
	case d.Key == nil:
		d.checkFloor()
	case !d.keyCounted():
		d.skip(OverByRows, NotCounted, Figures{Columns: []string{d.Key.Name}})
	case d.Key.Distinct > 0 && d.Key.MaxValues == 0:
		figures := Figures{Columns: []string{d.Key.Name}, WorstBytes: int64(d.Key.TopBytes(1))}
		d.blame(Cause{Kind: ValueOverCap, Figures: figures, Instead: d.instead()})
	default:
		d.noteUnderCap(ValueOverCap, d.Key.TopBytes(1))
		d.checkBatches()
	}
}

// checkFloor needs no key: some loads are too few even for perfectly even batches.
func (d *Diagnosis) checkFloor() {
	countsBatches := d.Plan.Settings.Reading == model.ReadBatches
	tooFew := d.Loads > 0 && d.Loads < d.Plan.Floor()
	if !countsBatches || !tooFew {
		d.skip(OverByRows, NoKey, Figures{})
		return
	}
	figures := Figures{WorstBytes: d.Plan.Profile.Size.Bytes / d.Loads, MinLoads: d.Plan.Floor()}
	d.blame(Cause{Kind: OverByRows, Figures: figures, Instead: d.instead()})
}

func (d *Diagnosis) checkBatches() {
	if d.Loads == 0 {
		d.skip(OverByRows, NoLoads, Figures{})
		return
	}
	batching := d.Key.At(d.Loads)
	figures := d.figuresOf(batching)
	switch {
	case batching.WorstRows > d.Key.Scale.Limit:
		d.blame(Cause{Kind: OverByRows, Figures: figures, Instead: d.instead()})
	case d.overCap(batching):
		d.blame(Cause{Kind: OverByWeight, Figures: figures, Instead: d.instead()})
	default:
		d.noteUnderCap(OverByRows, batching.WorstBytes)
		d.checkOtherReading()
		d.checkHeap(batching)
	}
}

// checkHeap can explain only a load that failed.
func (d *Diagnosis) checkHeap(batching model.Batching) {
	decoded := d.Answer.DecodedBytes(d.Key, batching)
	isComplete := d.Loaded != nil && d.Missing() <= 0
	if decoded < float64(answer.Heap) || isComplete {
		return
	}
	cause := Cause{Kind: OverHeap, Figures: d.figuresOf(batching)}
	cause.Figures.DecodedBytes = int64(decoded)
	if loads := d.Answer.UnderHeap(d.Key, d.Loads); loads > 0 {
		cause.Instead = &Setting{Key: d.Key.Name, Loads: loads}
	}
	d.blame(cause)
}

// noteUnderCap rules a kind out. With no weights, that holds by rows alone.
func (d *Diagnosis) noteUnderCap(kind Kind, bytes float64) {
	figures := Figures{WorstBytes: int64(bytes)}
	byRowsAlone := d.Key.Unweighed || d.Plan.Profile.Widths == nil
	if byRowsAlone {
		figures = Figures{BytesByRows: int64(bytes)}
	}
	d.ruleOut(kind, UnderCap, figures)
	if byRowsAlone && kind == ValueOverCap {
		d.skip(OverByWeight, NotWeighed, Figures{})
	}
}

func (d *Diagnosis) checkOtherReading() {
	settings := d.Key.Settings
	other := d.Key.Under(settings.Reading.Other(), d.Loads)
	switch {
	case settings.Settled:
		d.ruleOut(OverIfOther, Settled, Figures{})
	case d.overCap(other):
		d.blame(Cause{Kind: OverIfOther, Figures: d.figuresOf(other), Instead: d.safeUnderBoth()})
	default:
		d.noteUnderCap(OverIfOther, other.WorstBytes)
	}
}

// safeUnderBoth is the deployed key at the loads nearest to the recommended that suit either reading, or nil.
func (d *Diagnosis) safeUnderBoth() *Setting {
	loads := max(d.Key.MinLoads, min(d.Key.Loads(), d.Key.MaxValues))
	if !d.Key.SafeBoth(loads) {
		return nil
	}
	return &Setting{Key: d.Key.Name, Loads: loads, Unweighed: d.Key.Unweighed}
}

func (d *Diagnosis) overCap(s model.Batching) bool { return s.ValuesPerBatch > d.Key.MaxValues }

func (d *Diagnosis) figuresOf(s model.Batching) Figures {
	figures := Figures{
		Columns:     []string{d.Key.Name},
		WorstBytes:  int64(s.WorstBytes),
		BytesByRows: int64(d.Key.Scale.Bytes(s.WorstRows)),
	}
	inOrder := d.Key.KeyOrderBytes(s)
	if len(inOrder) > 0 {
		figures.KeyOrderBytes = int64(slices.Max(inOrder))
	}
	return figures
}
