"""One student's files for one assignment."""

from contextlib import ExitStack
from pathlib import Path

from regretlab.classroom.hand_in import DEAL_FORMAT, DealWork
from regretlab.duel.level import DuelProgress
from regretlab.labs.files import Lab
from regretlab.labs.progress import LabProgress
from regretlab.proofs.files import Proof
from regretlab.proofs.session import ProofSession
from regretlab.proofs.work import WORK_FORMAT, ProofWork
from regretlab.store import files
from regretlab.store.claims import claim
from regretlab.store.kept import Kept


class ClassWork:
    """What cannot be saved is kept in memory, so that it can still be handed in."""

    def __init__(self, folder: Path, seed: int, *, show_solutions: bool) -> None:
        self._folder, self._seed, self.show_solutions = folder, seed, show_solutions
        self._labs: dict[str, LabProgress] = {}
        self._proofs: dict[str, Kept[ProofWork]] = {}
        self.duel = DuelProgress(folder)
        self.moves_in_memory: dict[str, str] = {}

    def lab(self, lab: Lab, text: str) -> LabProgress:
        if lab.id not in self._labs:
            path = self._folder / f"labs/{lab.id}.json"
            self._labs[lab.id] = LabProgress(lab, path, self._seed, text)
        return self._labs[lab.id]

    def proof(self, proof: Proof) -> ProofSession:
        return ProofSession(proof, self.kept_proof(proof), solutions=self.show_solutions)

    def kept_proof(self, proof: Proof) -> Kept[ProofWork]:
        if proof.id not in self._proofs:
            path = self._folder / f"proofs/{proof.id}.json"
            self._proofs[proof.id] = Kept(path, WORK_FORMAT, ProofWork())
        return self._proofs[proof.id]

    def claim_deal(self, deal: str) -> ExitStack:
        return claim(self._folder / f"deals/{deal}.json", "This deal")

    def moves(self, deal: str) -> str:
        stored = files.load(self._folder / f"deals/{deal}.json", DEAL_FORMAT.decode)
        return max(self.moves_in_memory.get(deal, ""), stored.moves if stored else "", key=len)

    def save_moves(self, deal: str, moves: str) -> None:
        """A game that has got further elsewhere is never cut short."""
        self.moves_in_memory[deal] = max(self.moves_in_memory.get(deal, ""), moves, key=len)
        longest = DealWork(self.moves(deal))
        files.save(self._folder / f"deals/{deal}.json", DEAL_FORMAT.encode(longest))
