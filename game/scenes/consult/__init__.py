"""The expert system: any table's tree as a consultation that explains itself and can be taught."""

from game.scenes.consult.scene import ConsultScene

open_scene = ConsultScene
