"""Writes tests/data/vision-reference.json: what `transformers` gives for tests/data/pickup-view.png.

It needs an environment of its own, with pytorch, torchvision, transformers and pillow.
"""

import json
from pathlib import Path

import numpy as np
import torch
import transformers
from PIL import Image

DATA = Path(__file__).resolve().parent.parent / "tests" / "data"
BOX_MODEL = "google/owlvit-base-patch32"
MASK_MODEL = "facebook/sam-vit-base"
PROMPTS = [
    "wheel of a vehicle",
    "front of a vehicle",
    "The Truck's 18 mud-caked  wheels?!",
    "roue arrière, 車輪",
]


def main() -> None:
    torch.set_grad_enabled(False)
    image = Image.open(DATA / "pickup-view.png").convert("RGB")
    processor = transformers.OwlViTProcessor.from_pretrained(BOX_MODEL)
    detector = transformers.OwlViTForObjectDetection.from_pretrained(BOX_MODEL)
    found = detector(**processor(text=[PROMPTS[:1]], images=image, return_tensors="pt"))
    scores = found.logits[0, :, 0].sigmoid()
    centers, sizes = found.pred_boxes[0].split(2, dim=1)
    corners = torch.cat([centers - sizes / 2, centers + sizes / 2], dim=1) * image.width
    best = scores.argsort(descending=True)[:10].tolist()

    mask_processor = transformers.SamProcessor.from_pretrained(MASK_MODEL)
    inputs = mask_processor(image, input_boxes=[corners[best[:3]].tolist()], return_tensors="pt")
    logits = transformers.SamModel.from_pretrained(MASK_MODEL)(**inputs, multimask_output=False).pred_masks
    masks = mask_processor.post_process_masks(
        logits, inputs["original_sizes"], inputs["reshaped_input_sizes"]
    )[0]

    reference = {
        "transformers": transformers.__version__,
        "tokens": {prompt: processor.tokenizer(prompt)["input_ids"] for prompt in PROMPTS},
        "boxes": [{"patch": k, "score": scores[k].item(), "corners": corners[k].tolist()} for k in best],
        # For each of the first boxes, the pixels at which its mask changes.
        "masks": [np.flatnonzero(np.diff(mask.flatten().numpy(), prepend=False)).tolist() for mask in masks],
    }
    (DATA / "vision-reference.json").write_text(json.dumps(reference) + "\n")


if __name__ == "__main__":
    main()
