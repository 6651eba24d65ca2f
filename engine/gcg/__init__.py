"""Game records in GCG, the format of Quackle, Macondo and Woogles."""

from engine.errors import RecordError, RecordWarning
from engine.gcg.destinations import Export, dumps
from engine.gcg.reader import Record, loads
from engine.gcg.replay import Disagreement
from engine.gcg.syntax import MAX_BYTES

__all__ = ["MAX_BYTES", "Disagreement", "Export", "Record", "RecordError", "RecordWarning", "dumps", "loads"]
