package delta

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/RoaringBitmap/roaring/v2"
)

const portableMagic = 1681511377

// eachMarked walks a 64-bit Roaring bitmap, which must mark just so many of a file's rows.
// It reads the buckets itself, since the library would allocate for whatever count the data claims.
func eachMarked(data []byte, rows, marked uint64, use func(row uint64)) error {
	in := bytes.NewReader(data)
	var header struct {
		Magic   uint32
		Buckets uint64
	}
	if err := binary.Read(in, binary.LittleEndian, &header); err != nil {
		return err
	}
	if header.Magic != portableMagic {
		return fmt.Errorf("its format number %d is unknown", header.Magic)
	}
	var seen, least uint64
	for range header.Buckets {
		high, bucket, err := readBucket(in)
		if err != nil {
			return err
		}
		for low := bucket.Iterator(); low.HasNext(); {
			row := uint64(high)<<32 | uint64(low.Next())
			if row >= rows {
				return fmt.Errorf("it marks row %d of a file with %d", row, rows)
			}
			if row < least {
				return errors.New("its rows are out of order")
			}
			use(row)
			least = row + 1
			seen++
		}
	}
	if seen != marked {
		return fmt.Errorf("it marks %d rows where the log says %d", seen, marked)
	}
	return nil
}

// readBucket reads the rows that share their high 32 bits.
func readBucket(in *bytes.Reader) (high uint32, bucket *roaring.Bitmap, err error) {
	if err := binary.Read(in, binary.LittleEndian, &high); err != nil {
		return 0, nil, err
	}
	bucket = roaring.New()
	if _, err := bucket.ReadFrom(in); err != nil {
		return 0, nil, err
	}
	return high, bucket, bucket.Validate()
}
